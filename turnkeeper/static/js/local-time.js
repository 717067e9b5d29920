// Live regions are rendered once for everyone, so the browser puts their times in its own zone.
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const dated = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const planned = new Intl.DateTimeFormat([], { dateStyle: "full", timeStyle: "short" });

function localise() {
  const today = new Date().toDateString();
  for (const element of document.querySelectorAll("time[datetime]")) {
    if (!element.textContent.endsWith("UTC")) continue;
    const time = new Date(element.dateTime);
    const past = time.toDateString() === today && !("dated" in element.dataset) ? clock : dated;
    element.textContent = ("weekday" in element.dataset ? planned : past).format(time);
  }
}

for (const type of ["live:update", "htmx:afterSwap"]) document.addEventListener(type, localise);
localise();
