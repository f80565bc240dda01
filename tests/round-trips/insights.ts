export default {
  // Reads a typed tracking number's stored form, then looks the words up in the trigram indexes.
  "search.find": 3,
  // The entries, their changes, and then the names of what those refer to.
  "audit.list": 3,
  // The containers that sailed, and then their cargo and invoices.
  "reports.profit": 2,
  // The same, and then the letterhead.
  "reports.export": 3,
  // Finds the containers that a filter names, the events, and then the events' containers.
  "dcsa.events": 3,
  // The import, the company's settings, and its customers in pages for the worker that checks the file.
  "imports.get": 3,
  // The same, and then the letterhead.
  "imports.errors": 4,
};
