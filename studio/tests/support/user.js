// Runs in the page, in any browser, and gives it a `user` who finds things by what they say.

export function addUser() {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 10));
  const nameOf = (element) => (element.getAttribute("aria-label") ?? element.textContent).trim();
  const all = (selector) => [
    ...(document.querySelector("dialog") ?? document).querySelectorAll(selector),
  ];
  const preview = () => document.querySelector(".easel canvas");
  const base64 = async (blob) => {
    const reader = new FileReader();
    await new Promise((done) => ((reader.onload = done), reader.readAsDataURL(blob)));
    return reader.result.replace(/^.*,/, "");
  };

  // Downloads are caught here, since each browser would put them somewhere else.
  const [blobs, downloads, createUrl] = [new Map(), [], URL.createObjectURL];
  URL.createObjectURL = (blob) => {
    const url = createUrl(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    downloads.push(blobs.get(this.href));
  };

  const user = (window.user = {
    downloads,
    async until(find) {
      for (const end = Date.now() + 60_000; Date.now() < end; await pause()) {
        const found = await find();
        if (found) return found;
      }
      throw new Error(`never: ${find}\n${document.body.innerText}`);
    },
    find: (name, selector = "button") =>
      user.until(() => all(selector).find((it) => nameOf(it) === name)),
    /** Waits until the studio has nothing left to read, draw or save. */
    async settle() {
      const BUSY = ".busy, [aria-busy=true], [data-state=saving]";
      for (let calm = 0; calm < 3; await pause())
        calm = document.querySelector(BUSY) ? 0 : calm + 1;
    },
    /** `files` has each one's base 64, by its path. */
    async drop(files) {
      const dataTransfer = new DataTransfer();
      for (const [path, text] of Object.entries(files)) {
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], path),
        );
      }
      const event = new Event("drop", { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
      await user.settle();
    },
    async click(name) {
      (await user.find(name)).click();
      await user.settle();
    },
    async fill(name, value) {
      const input = await user.find(name, "input:not([type=range]), textarea");
      input.value = value;
      for (const type of ["input", "change"])
        input.dispatchEvent(new Event(type, { bubbles: true }));
      await user.settle();
    },
    /** From back to front. */
    layers: () => [...document.querySelectorAll(".layer:not(.whole) .pick")].map(nameOf).reverse(),
    alerts: () => [...document.querySelectorAll("[role=alert]")].map(nameOf).join("\n"),
    /** The preview at this time. */
    async picture(time = 0) {
      const scrubber = await user.find("Time", "input");
      scrubber.value = time;
      scrubber.dispatchEvent(new Event("input"));
      await user.settle();
      const { width, height } = preview();
      const { data } = preview().getContext("2d").getImageData(0, 0, width, height);
      return { width, height, data: await base64(new Blob([data])) };
    },
    async chooseExport(format) {
      if (!document.querySelector("dialog")) await user.click("Export");
      (await user.until(() => all(`[value=${format}]`)[0])).click();
      await user.settle();
      await user.until(() => all("footer button:enabled, .refusal").length);
    },
    /** The file's name and base 64, or the refusal. */
    async export(format) {
      await user.chooseExport(format);
      all("footer button")[0].click();
      await user.until(() => downloads.length || all(".refusal").length);
      const [file, refusal] = [downloads.pop(), all(".refusal")[0]?.textContent];
      await user.click("Close");
      return file ? { name: file.name, data: await base64(file) } : { refusal };
    },
  });
}
