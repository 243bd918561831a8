// The floor that the studio is measured against: one window of the same size, with a text box.
import { app, BrowserWindow, Menu } from "electron";

app.setPath("userData", process.env.PERSONA_STUDIO_HOME);
Menu.setApplicationMenu(null);
app.once("ready", () => {
  const window = new BrowserWindow({ width: 1360, height: 860, webPreferences: { spellcheck: false } });
  window.loadFile("index.html");
});
