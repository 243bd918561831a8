import "./ui/base.css";
import "./ui/tokens.css";
import "@fontsource-variable/inter/index.css";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";

createRoot(document.getElementById("root") ?? document.body).render(<App />);
