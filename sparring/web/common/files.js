// Files to and from the user's disk.

/** The largest file that the server reads is a replay. The server itself refuses any smaller file that is too large. */
const MAX_BYTES = 16_000_000;

/** The bytes go as they are, so that the server works out the encoding. */
function uploadOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_BYTES) throw new Error(`is larger than ${MAX_BYTES.toLocaleString("en")} bytes.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ base64: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error("cannot be read."));
    reader.readAsDataURL(file);
  });
}

/** Run `read` on a file's upload. A failure names the file. */
export async function readFile(file, read) {
  try {
    return await read(await uploadOf(file));
  } catch (error) {
    throw new Error(`${file.name}: ${error.message}`);
  }
}

/** Have a button open a file input, and call `chosen` with the files, even the same ones again. */
export function onFiles(button, input, chosen) {
  button.onclick = () => input.click();
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) chosen(files);
  };
}

export function download(title, ending, text) {
  const stem = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "fight";
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: stem + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const stemOf = (file) => file.name.replace(/(\.replay)?\.[^.]*$/, "");
