// Every page can be read without this. It adds a filter for games, and seeking by turn.
"use strict";

function offerFilter(section) {
  const box = section.querySelector("input");
  const rows = [...section.querySelectorAll("tbody tr")];
  const textOf = (row) => `${row.textContent} ${row.dataset.series}`.toLowerCase();
  const filter = () => {
    const words = box.value.toLowerCase().split(/\s+/);
    for (const row of rows) row.hidden = !words.every((word) => textOf(row).includes(word));
  };
  const followAddress = () => {
    const wanted = new URLSearchParams(location.hash.slice(1)).get("q");
    box.value = wanted ?? "";
    filter();
    if (wanted) section.scrollIntoView();
  };
  box.hidden = false;
  box.addEventListener("input", filter);
  addEventListener("hashchange", followAddress);
  followAddress();
}

// The turns are far below the video, so it follows the reader in a corner of the window.
function offerSeeking(player) {
  const video = player.querySelector("video");
  document.addEventListener("click", (event) => {
    const turn = event.target.closest("[data-second]");
    if (!turn) return;
    event.preventDefault();
    history.replaceState(null, "", turn.hash);
    player.classList.add("docked");
    video.currentTime = Number(turn.dataset.second);
    video.play().catch(() => {}); // a browser may refuse; the controls still work
  });
  player.querySelector("button").addEventListener("click", () => {
    video.pause();
    player.classList.remove("docked");
  });
  new IntersectionObserver((changes) => {
    if (changes.at(-1).isIntersecting) player.classList.remove("docked");
  }).observe(player.parentElement);
}

document.querySelectorAll("#games").forEach(offerFilter);
document.querySelectorAll(".player").forEach(offerSeeking);
