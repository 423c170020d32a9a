// Puts the site and the npm package together, from the sources and the compiled module: assemble.js FOLDER VERSION
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "vite";

const [folder, version] = process.argv.slice(2);
const source = (/** @type {string} */ path) => join(import.meta.dirname, path);
const textOf = (/** @type {string} */ path) => readFileSync(path, "utf8");

/**
 * @param {string} target
 * @param {string[]} files
 */
function copyInto(target, files) {
  mkdirSync(target, { recursive: true });
  for (const file of files) cpSync(file, join(target, basename(file)));
}

/**
 * @param {string} path
 * @param {RegExp} pattern
 */
const filesIn = (path, pattern) =>
  readdirSync(source(path))
    .filter((name) => pattern.test(name))
    .map((name) => source(`${path}/${name}`));

/**
 * @param {string} file
 * @param {string} placeholder
 * @param {string} text
 */
const fill = (file, placeholder, text) => writeFileSync(file, textOf(file).split(placeholder).join(text));

const compiled = ["slidestar.js", "slidestar.wasm"].map((name) => join(folder, "cmake/bin", name));
const licences = [source("../../LICENSE"), source("NOTICE.txt")];

function assemblePackage() {
  const target = join(folder, "package");
  rmSync(target, { recursive: true, force: true });
  copyInto(target, [...filesIn("package", /\.(js|json|md|ts)$/), ...compiled, ...licences]);
  fill(join(target, "package.json"), "{{version}}", version);
  const typed = filesIn("package", /^(browser|node)\.js$/);
  const flags = "--ignoreConfig --allowJs --declaration --emitDeclarationOnly --noCheck --module nodenext --outDir";
  execFileSync("tsc", [...typed, ...flags.split(" "), target], { stdio: "inherit" });
  for (const name of readdirSync(folder)) if (name.endsWith(".tgz")) rmSync(join(folder, name));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], { cwd: target });
}

// As a bundle the page starts sooner, because each level of imports would be a trip to the server.
async function assembleSite() {
  const target = join(folder, "site");
  const player = textOf(source("../pages/player.html"));
  await build({
    configFile: false,
    logLevel: "warn",
    root: source("site"),
    base: "./",
    resolve: { alias: [{ find: /^\.\.\/package\//, replacement: join(folder, "package/") }] },
    plugins: [{ name: "player", transformIndexHtml: (html) => html.replace("{{player.html}}", () => player) }],
    worker: { format: "es" },
    build: {
      outDir: target,
      emptyOutDir: true,
      assetsDir: "",
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
    },
  });
  copyInto(target, licences);
  const names = readdirSync(target).filter((name) => name !== "offline.js");
  const hash = createHash("sha256");
  for (const name of names) hash.update(readFileSync(join(target, name)));
  fill(join(target, "offline.js"), "{{hash}}", hash.digest("hex").slice(0, 16));
  fill(join(target, "offline.js"), "{{files}}", names.join(" "));
}

assemblePackage();
await assembleSite();
