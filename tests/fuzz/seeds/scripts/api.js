const MODEL = "models/" + "gate.glb";
var gate = null;
this.mode = "walk";
function open() {
  gate = MeshEntity.Create(null, MODEL, [MODEL], Vector3.zero, Quaternion.identity, null, "opened");
  // worldc: allow unknown-member
  gate.Swing(Vector3.Distance(gate.GetPosition(), new Color(1, 0, 0)));
  Time.SetInterval(`const step = ${mode.length}; close('\x41', step);`, Date.now());
  new WebSocket("chat").AddEventListener("message", "heard(?)");
}
if (typeof module !== "undefined") module.exports = { open };
console.log(Entity.GetByTag("Gate") || Entity.Get("gate"), later); // worldc: allow browser-name
let later = Scripting.RunScript("Time.SetTimeout('open', 1)");
