/** The files of a drop, with those inside folders. */

const PICTURE = /\.(png|jpe?g|webp|gif|bmp)$/i;

async function picturesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    // Packs come with licences and previews.
    if (!PICTURE.test(entry.name) || /preview|sample/i.test(entry.name)) return [];
    return [
      await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return files;
    for (const inner of entries) files.push(...(await picturesIn(inner)));
  }
}

/** It must be called within the event, after which the browser hides the files. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const files = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return picturesIn(entry);
    return file ? [file] : [];
  });
  return (await Promise.all(files)).flat();
}
