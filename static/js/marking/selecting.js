// Which words of the essay are selected, by mouse, touch or arrow keys. The server counts code points.

export const annotated = document.getElementById("annotated");
const paragraphs = () => [...annotated.querySelectorAll(".essay p")];
const length = (text) => [...text].length;

// Without the labels and numbers that are printed in the text.
function textNodes(paragraph) {
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".printed")) nodes.push(walker.currentNode);
  return nodes;
}

function offsetIn(paragraph, node, offset) {
  const before = new Range();
  before.selectNodeContents(paragraph);
  if (paragraph.contains(node)) before.setEnd(node, offset);
  const words = before.cloneContents();
  for (const printed of words.querySelectorAll(".printed")) printed.remove();
  return Number(paragraph.dataset.at) + length(words.textContent);
}

export function selectedStretch() {
  const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
  const touched = paragraphs().filter((one) => range?.intersectsNode(one));
  if (!touched.length) return null;
  const [first, last] = [touched[0], touched.at(-1)];
  const start = first.contains(range.startContainer) ? offsetIn(first, range.startContainer, range.startOffset) : Number(first.dataset.at);
  const end = offsetIn(last, range.endContainer, range.endOffset);
  return start < end ? [start, end] : null;
}

function placeOf(offset) {
  const paragraph = paragraphs().findLast((one) => Number(one.dataset.at) <= offset);
  let left = offset - Number(paragraph.dataset.at);
  for (const node of textNodes(paragraph)) {
    if (left <= length(node.data)) return [node, [...node.data].slice(0, left).join("").length];
    left -= length(node.data);
  }
}

export function select([start, end]) {
  getSelection().setBaseAndExtent(...placeOf(start), ...placeOf(end));
  placeOf(end)[0].parentElement.scrollIntoView({ block: "nearest" });
}

function stretches(granularity) {
  const segmenter = new Intl.Segmenter("en", { granularity });
  return paragraphs().flatMap((paragraph) => {
    let at = Number(paragraph.dataset.at);
    const segments = [...segmenter.segment(textNodes(paragraph).map((node) => node.data).join(""))];
    return segments.flatMap(({ segment, isWordLike }) => {
      const start = at;
      at += length(segment);
      return isWordLike === false ? [] : [[start, start + length(segment.trimEnd())]];
    });
  });
}

const ARROWS = { ArrowRight: ["word", true], ArrowLeft: ["word", false], ArrowDown: ["sentence", true], ArrowUp: ["sentence", false] };

annotated?.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey || !event.target.closest(".essay")) return;
  const [granularity, isForward] = ARROWS[event.key];
  const [all, [start, end]] = [stretches(granularity), selectedStretch() ?? [-1, -1]];
  let next;
  if (event.shiftKey && end > 0) {
    const edge = isForward ? all.find((one) => one[1] > end) : all.findLast((one) => start < one[1] && one[1] < end);
    next = edge && [start, edge[1]];
  } else {
    // From a whole sentence, the right arrow starts at its first word.
    const inside = all.filter((one) => start <= one[0] && one[1] <= end);
    next = isForward ? (inside[1] ? inside[0] : all.find((one) => one[1] > end)) : all.findLast((one) => one[0] < start);
  }
  if (next) {
    event.preventDefault();
    select(next);
  }
});
