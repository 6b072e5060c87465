/** The exported page's `fetch`: it answers from the files that the page holds. */

const files = JSON.parse(document.getElementById("files")!.textContent) as Record<string, string>;

export function fetch(url: string): Promise<Response> {
  const file = files[decodeURIComponent(url.replace(/^.*\//, ""))];
  return file ? window.fetch(file) : Promise.resolve(new Response(null, { status: 404 }));
}
