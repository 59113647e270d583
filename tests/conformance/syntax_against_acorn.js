// Compares worldc's verdicts on scripts, and on mutants of them, with acorn's.
//
// usage: node syntax_against_acorn.js WORLDC MUTANTS FOLDER...

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const acorn = require("../../build/npm/node_modules/acorn");

const OPTIONS = { ecmaVersion: 2023, allowReturnOutsideFunction: true };
const MOST_MISSED = 0.01; // Of the faulty scripts. worldc-scripts(7) says which errors it leaves out.

let state = 1;
function pick(items) {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return items[Math.floor((state / 2 ** 32) * items.length)];
}

function acornAccepts(text) {
  try {
    return Boolean(acorn.parse(text, OPTIONS));
  } catch {
    return false;
  }
}

function mutantOf({ text, tokens }) {
  const [{ start, end }, other] = [pick(tokens), pick(tokens)];
  const [own, foreign] = [text.slice(start, end), text.slice(other.start, other.end)];
  const trivia = pick(["\n", "/* a */", "// a\n", "/*\n*/"]);
  return text.slice(0, start) + pick(["", "", foreign, `${foreign} ${own}`, trivia + own, own.slice(1)]) + text.slice(end);
}

function scriptsBelow(folder) {
  return fs.readdirSync(folder).sort().flatMap((name) => {
    const file = path.join(folder, name);
    return fs.statSync(file).isDirectory() ? scriptsBelow(file) : name.endsWith(".js") ? [fs.readFileSync(file, "utf8")] : [];
  });
}

function refusedByWorldc(worldc, texts) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "worldc-"));
  texts.forEach((text, index) => {
    fs.writeFileSync(path.join(folder, `${index}.js`), text);
    fs.writeFileSync(path.join(folder, `${index}.veml`), `<veml><metadata><title>a</title><script>${index}.js</script></metadata></veml>`);
  });
  const report = spawnSync(worldc, ["check", folder, "--format", "json"], { maxBuffer: 2 ** 30 }).stdout;
  fs.rmSync(folder, { recursive: true });
  const refuses = ({ code, help }) => code === "script-syntax" || code === "redeclared-name" && help.startsWith("none of this script");
  return JSON.parse(report).diagnostics.filter(refuses).map((finding) => [parseInt(path.basename(finding.file)), finding]);
}

/** Whether a finding lies in a string of code, which acorn does not look into. */
function isInString(text, { line, column }) {
  const offset = text.split("\n").slice(0, line - 1).join("\n").length + column - (line > 1 ? 0 : 1);
  return [...acorn.tokenizer(text, OPTIONS)].some(({ type, start, end }) => /string|template/.test(type.label) && start <= offset && offset < end);
}

const [worldc, count, ...folders] = process.argv.slice(2);
const originals = folders.flatMap(scriptsBelow);
const sources = originals.filter(acornAccepts).map((text) => ({ text, tokens: [...acorn.tokenizer(text, OPTIONS)] }));
const texts = [...originals, ...Array.from({ length: Number(count) }, () => mutantOf(pick(sources)))];
const isValid = texts.map(acornAccepts);
const refusals = refusedByWorldc(worldc, texts);

const falseAlarms = refusals.filter(([index, finding]) => isValid[index] && !isInString(texts[index], finding));
for (const [index, { line, message }] of falseAlarms) {
  console.log(`false alarm: ${message}\n  ${texts[index].split("\n").slice(Math.max(line - 2, 0), line + 1).join("\n  ")}`);
}
const refused = new Set(refusals.map(([index]) => index));
const faulty = isValid.filter((valid) => !valid).length;
const missed = isValid.filter((valid, index) => !valid && !refused.has(index)).length;
console.log(`${texts.length - faulty} valid scripts, ${falseAlarms.length} refused; ${faulty} faulty scripts, ${missed} accepted`);
process.exitCode = falseAlarms.length > 0 || faulty === 0 || missed > MOST_MISSED * faulty ? 1 : 0;
