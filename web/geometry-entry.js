// Stock Excalidraw as one global, shared by our page and by the benchmarks' baseline page.
import "@excalidraw/excalidraw/index.css";
export { Excalidraw, convertToExcalidrawElements } from "@excalidraw/excalidraw";
export { cloneElement, createElement, isValidElement } from "react";
export { flushSync } from "react-dom";
export { createRoot } from "react-dom/client";
