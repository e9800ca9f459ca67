"""The books: exports, their verification, and the reports behind the desk's audit pages."""
