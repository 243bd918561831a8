import "./ui/base.css";
import "./ui/tokens.css";
import "@fontsource-variable/inter/index.css";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { followLibrary } from "./shelf/shelf-sync.ts";
import { drawThumbnails } from "./thumbnails/draw-thumbnails.ts";

// Main gets the shelf ready while the page is first drawn.
followLibrary();
drawThumbnails();
createRoot(document.getElementById("root") ?? document.body).render(<App />);
