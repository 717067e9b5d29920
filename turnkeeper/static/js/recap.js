// Ask before leaving a recap that isn't saved.
const { text } = document.getElementById("recap-form").elements;
const isUnsaved = () => text.value !== text.defaultValue && !text.form.querySelector("button[aria-busy]");

addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
