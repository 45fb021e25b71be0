#pragma once

#include "editor/toml_patch.h"
#include "scene/blueprint.h"

namespace tutti {

/// A scene file's text, as a block for each `[[node]]` and the comments above it. An edit reads and rewrites one block,
/// and a copy shares them all.
class SceneText {
public:
    struct Block {
        std::uint32_t serial = 0; ///< It stays the same through edits.
        std::shared_ptr<const std::string> text;

        bool operator==(const Block& other) const {
            return serial == other.serial && (text == other.text || *text == *other.text);
        }
    };
    /// The difference between two states of a text.
    struct Splice {
        std::size_t first = 0;
        std::vector<Block> before, after;
    };

    SceneText() = default;
    /// `blueprint` is what was read from `text`.
    SceneText(std::string_view text, const Blueprint& blueprint);

    std::string joined() const;
    std::uint32_t serial_of(std::size_t table) const { return blocks_[table].serial; }
    bool operator==(const SceneText& other) const { return blocks_ == other.blocks_; }

    // A table is named by its place in the file. These throw Error.
    bool has(std::size_t table, const Keys& keys) const { return is_in_tables_ && has_key(text_of(table), keys); }
    void set(std::size_t table, const Keys& keys, const Value& value);
    void erase(std::size_t table, const Keys& keys);
    /// Returns the new table, which is empty and comes last.
    std::size_t append();
    /// Keeps these tables, in this order.
    void select(const std::vector<std::size_t>& tables);

    Splice changes_since(const SceneText& earlier) const;
    void undo(const Splice& splice) { replace(splice.first, splice.after.size(), splice.before); }
    void redo(const Splice& splice) { replace(splice.first, splice.before.size(), splice.after); }

private:
    const std::string& text_of(std::size_t table) const;
    void put(std::size_t table, std::string text);
    void replace(std::size_t first, std::size_t count, const std::vector<Block>& blocks);

    std::vector<Block> blocks_;
    std::string_view newline_ = "\n";
    std::uint32_t next_serial_ = 0;
    bool is_in_tables_ = true; ///< Or it is one `node = [...]`, which is all in the first block.
};

} // namespace tutti
