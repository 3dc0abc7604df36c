// Which words of the essay are selected, by mouse, touch or arrow keys. The server counts code points.

import { onEachEssay } from "./turning.js";

export let annotated;
const paragraphs = () => [...document.querySelectorAll(".essay p")];
const length = (text) => [...text].length;

// Without the labels and numbers that are printed in the text.
function textNodes(paragraph) {
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".printed")) nodes.push(walker.currentNode);
  return nodes;
}

function withoutPrinted(range) {
  const words = range.cloneContents();
  for (const printed of words.querySelectorAll(".printed")) printed.remove();
  return words.textContent;
}

function offsetIn(paragraph, node, offset) {
  const before = new Range();
  before.selectNodeContents(paragraph);
  if (paragraph.contains(node)) before.setEnd(node, offset);
  return Number(paragraph.dataset.at) + length(withoutPrinted(before));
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

export function wordsOf([start, end]) {
  const range = new Range();
  range.setStart(...placeOf(start));
  range.setEnd(...placeOf(end));
  return withoutPrinted(range);
}

export function select([start, end]) {
  getSelection().setBaseAndExtent(...placeOf(start), ...placeOf(end));
  placeOf(end)[0].parentElement.scrollIntoView({ block: "nearest" });
}

// Not Intl.Segmenter, which ends a sentence only before a capital letter.
const UNITS = { word: /\S+/gu, sentence: /\S.*?(?:[.?!]["')\u2019\u201d]*(?=\s)|$)/gu };

function stretches(unit) {
  return paragraphs().flatMap((paragraph) => {
    const text = textNodes(paragraph).map((node) => node.data).join("");
    const offset = (index) => Number(paragraph.dataset.at) + length(text.slice(0, index));
    return [...text.matchAll(UNITS[unit])].map((found) => [offset(found.index), offset(found.index + found[0].length)]);
  });
}

const ARROWS = { ArrowRight: ["word", true], ArrowLeft: ["word", false], ArrowDown: ["sentence", true], ArrowUp: ["sentence", false] };

function selectByArrows(event) {
  if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey || !event.target.closest(".essay")) return;
  const [unit, isForward] = ARROWS[event.key];
  const [all, [start, end]] = [stretches(unit), selectedStretch() ?? [-1, -1]];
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
}

onEachEssay(() => {
  annotated = document.getElementById("annotated");
  annotated?.addEventListener("keydown", selectByArrows);
});
