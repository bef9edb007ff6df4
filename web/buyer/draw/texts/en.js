export const en = {
  lotTitle: "Check this draw",
  lotBack: "Back to the sale",
  lotNone: "There is no such draw.",
  lotUnreachable: "We could not reach the shop. This page keeps trying.",
  lotOpen: "The lot has not been drawn yet. The shop has committed to a secret, and cannot change "
    + "it unnoticed. Keep a copy of the commitment below.",
  lotListed: "Entries have closed, and the lot is being drawn.",
  lotAwaitsRound: "Entries have closed. The lot waits for round {round} of the public beacon, due "
    + "{when}. Keep a copy of the list's hash below.",
  lotWorking: "Your browser is repeating the draw…",
  lotNoList: "The list of entries could not be loaded, so nothing has been checked yet.",
  lotRetry: "Try again",
  lotSound: "Everything matches. Your browser has repeated the draw from the published values.",
  lotUnsound: "This draw does not check out. Keep a copy of this page, and ask the shop to explain.",
  lotChanged: "The published values differ from those that this browser saw earlier.",
  lotChecks: "The checks",
  lotRight_secret: "The secret matches the commitment.",
  lotWrong_secret: "The secret is not the one that the shop committed to.",
  lotRight_list: "The list of entries matches its hash.",
  lotWrong_list: "The list of entries is not the one that was frozen, or is not a sorted list of "
    + "different ids.",
  lotRight_seed: "The seed follows from the published values.",
  lotWrong_seed: "The seed does not follow from the published values.",
  lotRight_beacon: "The beacon's value matches its signature.",
  lotWrong_beacon: "The beacon's value does not match its signature.",
  lotFindTitle: "Find an entry",
  lotEntryId: "Entry id",
  lotFind: "Find its rank",
  lotBadId: "An entry id has 32 characters, from 0–9 and a–f.",
  lotAbsent: "This entry is not in the list. If it was confirmed before entries closed, it should "
    + "be: ask the shop. Later entries wait behind the lot.",
  lotRank: "This entry is number {rank} of {count} by lot. Units are offered in that order.",
  lotSkippedAhead: "Skipped ahead of it: {count}.",
  lotIsSkipped: "It is skipped, because its buyer left or could not be given a unit.",
  lotLeaders: "First by lot",
  lotSkipped: "Skipped",
  lotProves: "What the lot proves",
  lotWithBeacon: "The order depends on a public random value that appears only after entries "
    + "close, so not even the shop can know it beforehand. This page does not ask the beacon: "
    + "compare the value yourself.",
  lotWithoutBeacon: "Anybody can work out the same order, and entering early gains nothing. The "
    + "shop could know its secret beforehand, though, so this does not prove that the shop did not "
    + "steer the lot with entries of its own.",
  lotRoundLink: "Round {round} at the beacon",
  lotLimits: "No lot can show that every entry is a different, real person.",
  lotValues: "Published values",
  lotValue_commitment: "Commitment",
  lotValue_entriesHash: "Hash of the list",
  lotValue_secret: "Secret",
  lotValue_beacon: "Beacon's value",
  lotValue_seed: "Seed",
};
