// Drawing in someone else's WebGL context, lost contexts, and which renderer `mount` picks.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { render } from "./support/programs.js";
import { assertSame, crop, fromPng, pixel, received } from "./support/pictures.js";
import { serve } from "./support/server.js";
import { useSite } from "./support/site.js";

const site = useSite("accelerated");
const expected = (name) =>
  render(join(site.folder, `${name}.json`), { size: [480, 270], time: 1.013 });

/** Runs in the page, and makes SwiftShader pass for a GPU. */
function pretendGpu() {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const { getParameter } = prototype;
    prototype.getParameter = function (name) {
      return name === this.RENDERER ? "A GPU" : getParameter.call(this, name);
    };
  }
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false });
  };
}

for (const kind of ["webgl", "webgl2"]) {
  test(`draw leaves the state of ${kind} as it was, and is not swayed by it`, async () => {
    const [changed, sent] = await (
      await site.blank()
    ).evaluate(async (kind) => {
      const [backdrop, gl] = [await load("/host/shrunk.json"), newContext(480, 270, kind)];
      for (const name of ["SCISSOR_TEST", "DEPTH_TEST", "STENCIL_TEST", "CULL_FACE", "BLEND"])
        gl.enable(gl[name]);
      gl.scissor(1, 2, 3, 4);
      gl.viewport(5, 6, 7, 8);
      gl.depthFunc(gl.NEVER);
      gl.cullFace(gl.FRONT_AND_BACK);
      gl.colorMask(true, false, true, false);
      gl.blendEquationSeparate(gl.FUNC_SUBTRACT, gl.FUNC_REVERSE_SUBTRACT);
      gl.blendFuncSeparate(gl.ZERO, gl.SRC_COLOR, gl.DST_ALPHA, gl.ONE);
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.activeTexture(gl.TEXTURE3);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.vertexAttribPointer(1, 3, gl.SHORT, true, 12, 2);
      if (kind === "webgl2") {
        gl.enable(gl.RASTERIZER_DISCARD);
        gl.bindSampler(0, gl.createSampler());
        gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 9);
        gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
      }
      const names = Object.keys(Object.getPrototypeOf(gl)).filter((name) => /^[A-Z]/.test(name));
      const read = () => {
        const all = names.map((name) => gl.getParameter(gl[name]));
        gl.activeTexture(gl.TEXTURE0);
        all.push(
          gl.getParameter(gl.TEXTURE_BINDING_2D),
          kind === "webgl2" && gl.getParameter(gl.SAMPLER_BINDING),
        );
        all.push(
          gl.getVertexAttrib(1, gl.VERTEX_ATTRIB_ARRAY_STRIDE),
          gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_ENABLED),
        );
        gl.activeTexture(gl.TEXTURE3);
        while (gl.getError());
        return all.map((value) => (value?.length >= 0 ? `${value}` : value));
      };
      const before = read();
      backdrop.seek(1.013);
      backdrop.draw(gl);
      await failure(() => backdrop.draw(gl, { from: "nothing" }));
      const error = gl.getError();
      const changed = read().flatMap((value, at) =>
        value === before[at] ? [] : (names[at] ?? at),
      );
      return [error ? [error] : changed, capture(gl)];
    }, kind);
    assert.deepEqual(changed, []);
    assertSame(`state-${kind}`, expected("shrunk"), received(sent));
  });
}

test("without `restoreBlending`, a draw asks nothing that a browser is slow to tell", async () => {
  const [asked, sent] = await (
    await site.blank()
  ).evaluate(async () => {
    const [backdrop, gl] = [await load("/host/parallax.json"), newContext(480, 270, "webgl2")];
    backdrop.draw(gl);
    gl.colorMask(false, true, true, true);
    gl.blendEquation(gl.FUNC_SUBTRACT);
    const [asked, { getParameter }] = [[], gl];
    gl.getParameter = (name) => (asked.push(name), getParameter.call(gl, name));
    backdrop.seek(1.013);
    backdrop.draw(gl, { restoreBlending: false });
    const slow = ["COLOR_WRITEMASK", "BLEND_EQUATION_RGB", "BLEND_SRC_RGB"];
    return [slow.filter((name) => asked.includes(gl[name])), capture(gl)];
  });
  assert.deepEqual(asked, []);
  assertSame("unrestored", expected("parallax"), received(sent));
});

test("large layers take their turns after a zoom, and a paused mount draws them all", async () => {
  const found = await (
    await site.open()
  ).evaluate(async () => {
    const art = newContext(1100, 1100);
    art.fillRect(0, 0, 1100, 1100);
    const images = { a: art.canvas, b: art.canvas, c: art.canvas };
    const layer = Object.keys(images).map((image) => ({ image, opacity: 0.5 }));
    const gl = newContext(64, 64, "webgl2");
    const options = { images, renderer: "webgl", reducedMotion: true };
    const playing = await mount(document.body.appendChild(gl.canvas), { layer }, options);
    await passFrames(5);
    const [made, { clear, texSubImage2D }] = [[], gl];
    gl.clear = (mask) => (made.push(0), clear.call(gl, mask));
    gl.texSubImage2D = (...args) => {
      if (args[4] > 1000 && args[5] > 1000) made[made.length - 1]++;
      texSubImage2D.apply(gl, args);
    };
    playing.setZoom(0.6);
    await passFrames(10);
    return made;
  });
  assert.deepEqual(found, [1, 1, 1, 0]);
});

/** Runs in the page. It gives how many large pictures each frame of `change` uploads, and the last. */
async function uploadsDuring(change) {
  const art = newContext(1100, 1100);
  art.fillStyle = "red";
  art.fillRect(0, 0, 1100, 1100);
  const images = { a: art.canvas, b: art.canvas, c: art.canvas };
  const layer = Object.keys(images).map((image) => ({ image, opacity: 0.5 }));
  const [backdrop, next] = [
    await load({ background: "black" }),
    await load({ background: "black", layer }, { images }),
  ];
  const gl = newContext(64, 64, "webgl2");
  const [made, { texSubImage2D }] = [[], gl];
  gl.texSubImage2D = (...args) => {
    if (args[4] > 1000 && args[5] > 1000) made[made.length - 1]++;
    texSubImage2D.apply(gl, args);
  };
  if (change === "fade") backdrop.fadeTo(next, 0.4);
  else backdrop.preload(next);
  for (let frame = 0; frame < 5; frame++) {
    if (change === "cut" && frame === 4) backdrop.fadeTo(next, 0);
    made.push(0);
    backdrop.step(frame < 4 ? 0.02 : 1);
    backdrop.draw(gl);
  }
  return [made, capture(gl)];
}

for (const change of ["fade", "cut"]) {
  test(`the large layers of a ${change} take their turns`, async () => {
    const [made, sent] = await (await site.blank()).evaluate(uploadsDuring, change);
    assert.deepEqual(made, [1, 1, 1, 0, 0]);
    // Three halves leave an eighth of the black.
    assert(Math.abs(pixel(received(sent), 9, 9)[0] - 223) <= 1);
  });
}

test("quads list a preloaded scene's textures in turn, and none at the cut", async () => {
  const page = await site.blank();
  const [made, areKnown] = await page.evaluate(async () => {
    const art = newContext(1100, 1100);
    art.fillRect(0, 0, 1100, 1100);
    const images = { a: art.canvas, b: art.canvas, c: art.canvas };
    const layer = Object.keys(images).map((image) => ({ image, opacity: 0.5 }));
    const [backdrop, next] = [
      await load({ background: "black" }),
      await load({ layer }, { images }),
    ];
    const [made, known] = [[], new Set()];
    let list;
    backdrop.setView(64, 64, 1);
    backdrop.preload(next);
    for (let frame = 0; frame < 5; frame++) {
      if (frame === 4) backdrop.fadeTo(next, 0);
      list = backdrop.quads();
      list.textures.forEach((texture) => known.add(texture));
      made.push(list.textures.filter(({ image }) => image.width > 1000).length);
    }
    return [made, list.batches.map(({ texture }) => known.has(texture))];
  });
  assert.deepEqual(made, [1, 1, 1, 0, 0]);
  assert.deepEqual(areKnown, [true, true, true]);
});

test("it draws under a three.js scene, frame after frame", async () => {
  await site.bundle("/three.js", 'export * from "three";');
  const sent = await (
    await site.open()
  ).evaluate(async () => {
    const THREE = await import("/three.js");
    const [backdrop, scene] = [await load("/host/parallax.json"), new THREE.Scene()];
    const renderer = Object.assign(new THREE.WebGLRenderer(), { autoClear: false });
    renderer.setSize(480, 270);
    const map = new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255));
    map.needsUpdate = true;
    scene.add(
      new THREE.Mesh(new THREE.PlaneGeometry(80, 270), new THREE.MeshBasicMaterial({ map })),
    );
    for (const time of [0, 1.013]) {
      backdrop.seek(time);
      renderer.clear();
      backdrop.draw(renderer.getContext());
      renderer.render(scene, new THREE.OrthographicCamera(-40, 440, 135, -135, -1, 1));
    }
    return capture(renderer.getContext());
  });
  assert.deepEqual(pixel(received(sent), 40, 100), [255, 0, 0, 255]);
  assertSame(
    "three",
    ...[expected("parallax"), received(sent)].map((picture) => crop(picture, 80, 0, 400, 270)),
  );
});

test("the batches of `quads` are all that an engine needs", async () => {
  const sent = await (
    await site.blank()
  ).evaluate(async () => {
    const [backdrop, gl] = [await load("/host/tint.json"), newContext(480, 270, "webgl")];
    const program = gl.createProgram();
    const shared = "precision highp float; varying vec2 t; varying vec4 c, a;";
    [
      [
        gl.VERTEX_SHADER,
        "attribute vec4 p, color, added; void main() { gl_Position = vec4(p.x / 240. - 1., 1. - p.y / 135., 0, 1); t = p.zw; c = color; a = added; }",
      ],
      [
        gl.FRAGMENT_SHADER,
        "uniform sampler2D art; void main() { vec4 s = texture2D(art, t); gl_FragColor = s * c + a * s.a; }",
      ],
    ].forEach(([kind, source]) => {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, shared + source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    gl.useProgram(program);
    for (const kind of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER])
      gl.bindBuffer(kind, gl.createBuffer());
    for (const [name, offset] of [
      ["p", 0],
      ["color", 16],
      ["added", 20],
    ]) {
      const at = gl.getAttribLocation(program, name);
      gl.enableVertexAttribArray(at);
      gl.vertexAttribPointer(at, 4, offset ? gl.UNSIGNED_BYTE : gl.FLOAT, true, 24, offset);
    }
    gl.enable(gl.BLEND);
    backdrop.seek(1.013);
    backdrop.setView(240, 135, 2);
    const list = backdrop.quads();
    for (const { texture, vertices, indices, factors } of list.batches) {
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, texture.image);
      for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
      gl.texParameteri(
        gl.TEXTURE_2D,
        gl.TEXTURE_MIN_FILTER,
        texture.smooth ? gl.LINEAR : gl.NEAREST,
      );
      gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW);
      gl.blendFunc(...factors);
      gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_SHORT, 0);
    }
    const kept = new Set(list.batches.map(({ texture }) => texture));
    list.onDrop = (texture) => kept.delete(texture);
    backdrop.dispose();
    return { ...capture(gl), kept: kept.size };
  });
  assertSame("batches", expected("tint"), received(sent));
  assert.equal(sent.kept, 0);
});

test("a mounted backdrop at rest comes back after its context is lost", async () => {
  const page = await site.open();
  await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 480, height: 270 });
    const playing = await mount(document.body.appendChild(canvas), "/host/parallax.json", {
      renderer: "webgl",
    });
    const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const after = (type) =>
      new Promise((go) => canvas.addEventListener(type, () => setTimeout(go)));
    loser.loseContext();
    await after("webglcontextlost");
    playing.pause();
    playing.seek(1.013);
    await passFrames(3);
    loser.restoreContext();
    await after("webglcontextrestored");
    await passFrames(3);
  });
  assertSame("restored", expected("parallax"), fromPng(await page.locator("canvas").screenshot()));
});

test("mount takes WebGL, unless the device, the canvas or an image rules it out", async (t) => {
  const other = await serve({ host: site.folder });
  t.after(other.close);
  const rendererFor = (page, image, isTaken) =>
    page.evaluate(
      async ([image, isTaken]) => {
        const canvas = document.body.appendChild(document.createElement("canvas"));
        if (isTaken) canvas.getContext("2d");
        (await mount(canvas, { layer: [{ image }] })).dispose();
        return canvas.getContext("2d") ? "2d" : "webgl";
      },
      [image, isTaken],
    );
  const page = await site.open("/", { before: pretendGpu });
  assert.equal(await rendererFor(page, "/host/sky.png"), "webgl");
  assert.equal(await rendererFor(page, "/host/sky.png", true), "2d");
  assert.equal(await rendererFor(page, `${other.url}/host/sky.png`), "2d");
  assert.equal(
    await rendererFor(await site.open(), "/host/sky.png"),
    "2d",
    "SwiftShader is software",
  );
});

test("twenty backdrops all show, and those that have gone leave WebGL to new ones", async () => {
  const page = await site.open("/", { before: pretendGpu, reducedMotion: "reduce" });
  const mountAll = (background) =>
    page.evaluate(async (background) => {
      window.all?.forEach((playing) => playing.dispose());
      document.body.innerHTML =
        '<canvas width="20" height="20" style="float: left"></canvas>'.repeat(20);
      const canvases = [...document.querySelectorAll("canvas")];
      window.all = await Promise.all(canvases.map((canvas) => mount(canvas, { background })));
      await passFrames(3);
      return canvases.filter((canvas) => !canvas.getContext("2d")).length;
    }, background);
  for (const green of [100, 150, 200]) {
    assert.equal(await mountAll(`rgb(0, ${green}, 0)`), 8);
    const screen = fromPng(await page.screenshot());
    for (let at = 0; at < 20; at++)
      assert.deepEqual(pixel(screen, 20 * at + 9, 9), [0, green, 0, 255]);
  }
});

test("it plays on WebGL in a Worker", async () => {
  site.files.set(
    "/worker.js",
    `import "/support/page.js";
    const gl = newContext(480, 270, "webgl2");
    const playing = await mount(gl.canvas, "host/tint.json", { renderer: "webgl", reducedMotion: true });
    playing.seek(1.013);
    await passFrames(3);
    postMessage(capture(gl));`,
  );
  const sent = await (
    await site.blank()
  ).evaluate(
    () =>
      new Promise((resolve, reject) => {
        const worker = new Worker("/worker.js", { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      }),
  );
  assertSame("worker-webgl", expected("tint"), received(sent));
});
