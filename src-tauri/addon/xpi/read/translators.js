/** The ids of Zotero's translators for the formats that the protocol names. */
const TRANSLATORS = new Map([
  ["bibtex", "9cb70025-a888-4a29-a210-93ec52da40d4"],
  ["biblatex", "b6e39b57-8942-4d11-8259-342c46ce395f"],
  ["ris", "32d59d2d-b65a-4da4-b0a3-bdd3cfb979e7"],
  ["csljson", "bc03b4fe-436d-4a1f-ba59-de4d2d7a63f7"],
]);

module.exports = { TRANSLATORS };
