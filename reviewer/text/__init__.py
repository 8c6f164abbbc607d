"""Facts about English and Chinese text: characters, words, differences and language codes."""
