/** The playground's page: adding layers, their list, and the download. */

import { stringify } from "smol-toml";
import { droppedFiles } from "./dropped.js";
import { Preview } from "./preview.js";
import { backToFront, sceneOf, sizeOf, spreadSpeeds, type Layer, type Settings } from "./stack.js";

const find = <Found extends HTMLElement>(selector: string, within: ParentNode = document) =>
  within.querySelector<Found>(selector)!;

const layers: Layer[] = [];
const preview = new Preview(find("#preview"));
const downloads = document.querySelectorAll<HTMLButtonElement>("#downloads button");
let dragged: Layer | undefined;

function settings(): Settings {
  const direction = find<HTMLSelectElement>("#direction").value as Settings["direction"];
  return { direction, pixelArt: find<HTMLInputElement>("#pixel-art").checked };
}

function complain(problem: unknown): void {
  find("#problem").textContent = problem instanceof Error ? problem.message : String(problem);
}

function refresh(): void {
  find("#layers").replaceChildren(...layers.map(row));
  find("#invitation").hidden = layers.length > 0;
  for (const button of downloads) button.disabled = layers.length === 0;
  preview.show(layers, settings()).catch(complain);
}

async function add(files: File[]): Promise<void> {
  const unreadable: string[] = [];
  const added = new Map<string, Layer>();
  for (const file of files) {
    const { name } = file;
    try {
      const picture = await createImageBitmap(file, { colorSpaceConversion: "none" });
      // A picture that comes again has been edited, and keeps its place and speed.
      const present = layers.find((layer) => layer.name === name);
      if (present) present.picture = picture;
      else added.set(name, { name, picture, speed: 0 });
    } catch {
      unreadable.push(name);
    }
  }
  complain(unreadable.length ? `Left out, as they are not pictures: ${unreadable.join(", ")}` : "");
  const first = layers.length;
  layers.push(...backToFront([...added.values()]));
  spreadSpeeds(layers, first);
  refresh();
}

function move(layer: Layer, to: number): void {
  layers.splice(layers.indexOf(layer), 1);
  layers.splice(Math.max(to, 0), 0, layer);
  refresh();
}

function row(layer: Layer, index: number): HTMLElement {
  const item = find<HTMLElement>("li", find<HTMLTemplateElement>("#row").content).cloneNode(
    true,
  ) as HTMLElement;
  find(".name", item).textContent = find(".name", item).title = layer.name;
  const thumbnail = find<HTMLCanvasElement>("canvas", item);
  thumbnail.getContext("2d")!.drawImage(layer.picture, 0, 0, thumbnail.width, thumbnail.height);

  const inputs = [...item.querySelectorAll("input")];
  inputs[0]!.max = String(Math.ceil(sizeOf(layers)[0] / 4));
  for (const input of inputs) {
    input.valueAsNumber = layer.speed;
    input.addEventListener("input", () => {
      if (input.value === "" || !input.validity.valid) return;
      layer.speed = inputs.find((other) => other !== input)!.valueAsNumber = input.valueAsNumber;
      preview.setSpeeds(layers);
    });
  }

  for (const [action, by] of [
    ["back", -1],
    ["forward", 1],
  ] as const) {
    find(`[value=${action}]`, item).addEventListener("click", () => {
      move(layer, index + by);
      find(`li:nth-child(${layers.indexOf(layer) + 1}) [value=${action}]`).focus();
    });
  }
  find("[value=remove]", item).addEventListener("click", () => {
    layers.splice(index, 1);
    refresh();
  });
  item.addEventListener("dragstart", (event) => {
    dragged = layer;
    event.dataTransfer!.setData("text/plain", layer.name);
  });
  item.addEventListener("dragend", () => (dragged = undefined));
  item.addEventListener("drop", () => {
    if (dragged) move(dragged, index);
    dragged = undefined;
  });
  return item;
}

function download(format: string): void {
  const scene = sceneOf(layers, settings());
  const text = format === "toml" ? stringify(scene) : JSON.stringify(scene, null, 2) + "\n";
  const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: `scene.${format}` }).click();
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (!event.dataTransfer?.types.includes("Files")) return;
  droppedFiles(event.dataTransfer).then(add).catch(complain);
});
const chooser = find<HTMLInputElement>("#files");
chooser.addEventListener("change", () => {
  add([...chooser.files!]).catch(complain);
  chooser.value = "";
});
find("#settings").addEventListener("change", refresh);
for (const button of downloads) button.addEventListener("click", () => download(button.value));
