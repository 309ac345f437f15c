for (const place of document.querySelectorAll(".chart")) {
  Plotly.newPlot(place, JSON.parse(place.dataset.figure));
}
