// The API reference, from the registries of both sides.
#include "core/text.h"
#include "reflect/declared.h"
#include "server/api/api.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

constexpr std::string_view kPreface = R"(# Server and client API

`tutti api DIR` writes this page, with the project's own declarations. A member of an entity needs that entity covered,
unless it says otherwise; `Game` needs no cover. Lists are snapshots, by ascending id. An event has `Subscribe`,
`Unsubscribe` and `UnsubscribeAll`, and a declared one `Fire`. Every entity type has the members of `Entity`, and a
prototype shows the stored properties of its type.
)";

struct Row {
    std::string member, description;
    bool is_on_server = false, is_on_client = false;
};

struct Section {
    std::string title;
    std::vector<Row> rows;
};

/// A callback's type is named for its role and its use, and only the role is worth showing.
std::string spell(Method method) {
    std::string text = (method.is_async ? "[[Async]] " : "") + to_string(method);
    for (const Parameter& parameter : method.parameters)
        if (const std::string& type = parameter.type.accepts->name; parameter.type.accepts->role)
            text.replace(text.find(type), type.size(), type.substr(0, type.find("]]") + 2));
    return text;
}

class Reference {
public:
    void add(const Catalog& catalog) {
        side_ = catalog.side;
        add_members("Globals", catalog.globals);
        add_members("Entity", catalog.entity);
        for (const EntityType& type : catalog.entity_types) {
            add_members(type.name(), *type.info);
            for (const Event& event : type.events)
                add_row(type.name(), "event" + to_string(event.signature).substr(std::string_view("void").size()), "");
        }
        add_members("TimeEventContext", *catalog.types.find("TimeEventContext"));
        for (const TypeInfo& type : catalog.types.all())
            if (is_enum(type)) add_enum(type);
    }

    std::string markdown() const {
        std::string text(kPreface);
        for (const Section& section : sections_) {
            text += fmt::format("\n## {}\n\n| Member | Side | Notes |\n|---|---|---|\n", section.title);
            for (const Row& row : section.rows) {
                const char* side = !row.is_on_client ? "server" : row.is_on_server ? "both" : "client";
                text += fmt::format("| `{}` | {} | {} |\n", row.member, side, row.description);
            }
        }
        return text;
    }

private:
    void add_members(const std::string& title, const TypeInfo& type) {
        for (const Field& field : type.fields)
            add_row(title, fmt::format("{}{} {}", field.set ? "" : "const ", to_string(field.type), field.name),
                    field.description);
        for (const Method& method : type.methods) {
            const bool is_of_event =
                method.name.find('.') != std::string::npos && method.name.find("Call.") == std::string::npos;
            const bool is_inherited = type.base && type.base->find_method(method.name);
            if (!is_of_event && !is_inherited) add_row(title, spell(method), method.description);
        }
    }

    void add_enum(const TypeInfo& type) {
        std::vector<std::string_view> keys;
        for (const Enumerator& enumerator : type.enumerators) keys.emplace_back(enumerator.name);
        add_row("Enums", type.name, fmt::to_string(fmt::join(keys, ", ")));
    }

    void add_row(const std::string& title, const std::string& member, const std::string& description) {
        auto section = std::ranges::find(sections_, title, &Section::title);
        if (section == sections_.end()) section = sections_.insert(section, {title});
        std::vector<Row>& rows = section->rows;
        auto row = std::ranges::find_if(
            rows, [&](const Row& each) { return each.member == member && each.description == description; });
        if (row == rows.end()) row = rows.insert(row, {member, description});
        (side_ == Side::Server ? row->is_on_server : row->is_on_client) = true;
    }

    Side side_ = Side::Server;
    std::vector<Section> sections_;
};

} // namespace

std::string write_reference(const Catalog& server, const Catalog& client) {
    Reference reference;
    reference.add(server);
    reference.add(client);
    return reference.markdown();
}

} // namespace server
} // namespace tutti
