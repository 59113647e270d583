// A light that turns while it is on.
class Beacon {
  #light;
  #degrees = 0;
  isOn = true;

  constructor(light, onSwitch) {
    this.#light = light;
    this.onSwitch = onSwitch;
  }

  toggle() {
    this.isOn = !this.isOn;
    this.#light.SetVisibility(this.isOn);
    this.onSwitch?.(this.isOn);
  }

  turn(degrees) {
    if (this.isOn) {
      this.#degrees = (this.#degrees + degrees) % 360;
      this.#light.SetEulerRotation(new Vector3(0, this.#degrees, 0), true);
    }
  }
}
