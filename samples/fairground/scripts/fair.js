function ringBell() {
  Logging.Log("Ding!");
}
