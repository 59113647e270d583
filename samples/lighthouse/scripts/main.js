const beacon = new Beacon(Entity.GetByTag("lamp"), (isOn) => record(isOn ? "Lit" : "Put out"));

function record(entry) {
  const now = Date.now;
  const line = `${now.hour}:${String(now.minute).padStart(2, "0")} ${entry}`;
  Entity.GetByTag("logbook").ExecuteJavaScript(`addLine(${JSON.stringify(line)});`, null);
}

function onKey(key) {
  if (key === "l") {
    beacon.toggle();
  }
}

function onLogbookMessage(text) {
  if (text === "ready") {
    record("On watch");
  }
}

function onPennantLoaded(pennant) {
  pennant.SetVisibility(true);
}

// A callback is the name of a function, but a timer takes code.
ImageEntity.Create(Entity.GetByTag("desk"), "pictures/pennant.png", new Vector2(0.9, 0.05),
  new Vector2(0.05, 0.05), null, null, "onPennantLoaded");
Time.SetInterval("beacon.turn(3);", 0.05);
