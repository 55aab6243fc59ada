import js from "@eslint/js";
import globals from "globals";

const noUpdate = {
  group: ["**/store/state.js"],
  importNames: ["update"],
  message: "Views change state by the store's actions.",
};
const noQuery = { property: "querySelector", message: "State is read from the store, and not back from the page." };

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "no-restricted-properties": ["error", noQuery] } },
  { files: ["**/views/**"], rules: { "no-restricted-imports": ["error", { patterns: [noUpdate] }] } },
];
