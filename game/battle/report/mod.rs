//! What a battle leaves behind: its summary and its log.
