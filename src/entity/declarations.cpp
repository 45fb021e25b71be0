#include "entity/declarations.h"

#include "core/suggest.h"
#include "core/text.h"
#include "entity/builtin_declarations.h"
#include "entity/declaration_words.h"
#include "reflect/declared.h"

#include <charconv>
#include <limits>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

using Flags = DeclarationWords::Flags;

void require(bool holds, std::string_view rule) {
    if (!holds) throw Error(std::string(rule));
}

std::size_t count_sync_flags(const Flags& flags) {
    return flags.count("OwnerSync") + flags.count("PublicSync") + flags.count("NoSync");
}

void check_property_flags(const Flags& flags, std::string_view side) {
    const bool is_mutable = flags.contains("Mutable"), is_virtual = flags.contains("Virtual");
    if (flags.contains("Persistent")) {
        require(is_mutable, "a Persistent property must be Mutable");
        require(side != "Client", "a Client property cannot be Persistent");
        require(!is_virtual, "a Virtual property cannot be Persistent");
    }
    if (side == "Common" && is_mutable && !is_virtual)
        require(count_sync_flags(flags) == 1,
                "a Common Mutable property takes one of OwnerSync, PublicSync and NoSync");
    else
        require(count_sync_flags(flags) == 0,
                "OwnerSync, PublicSync and NoSync are only for a Common Mutable property that is not Virtual");
    require(!flags.contains("ModifiableByClient") || flags.contains("OwnerSync") || flags.contains("PublicSync"),
            "ModifiableByClient needs OwnerSync or PublicSync");
    require(!flags.contains("ModifiableByAnyClient") || flags.contains("PublicSync"),
            "ModifiableByAnyClient needs PublicSync");
}

std::int64_t parse_enum_value(std::string_view text) {
    std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    const bool is_hex = digits.starts_with("0x") || digits.starts_with("0X");
    if (is_hex) digits.remove_prefix(2);
    std::uint32_t magnitude = 0;
    const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), magnitude, is_hex ? 16 : 10);
    if (failure != std::errc() || end != digits.end()) throw Error(fmt::format("\"{}\" is not an int32", text));
    return text.starts_with('-') ? -std::int64_t{magnitude} : magnitude;
}

std::string with_plain_spaces(std::string_view line) {
    std::string text(line);
    for (std::size_t at = 0; (at = text.find(kNoBreakSpace, at)) != std::string::npos;)
        text.replace(at, kNoBreakSpace.size(), kNoBreakSpace.size(), ' ');
    return text;
}

class DeclarationReader {
public:
    explicit DeclarationReader(Catalog& catalog) : catalog_(catalog), types_(catalog.types) {}

    /// Types are read in a pass of their own, since any other declaration may name them.
    void read(const Declaration& declaration, bool types_pass) {
        DeclarationWords words(declaration.text);
        place_ = declaration.place;
        const std::string_view tag =
            words.one_of("tag", {"Enum", "Entity", "Property", "Event", "RemoteCall", "EntityHolder", "Setting"});
        if (types_pass != (tag == "Enum" || tag == "Entity")) return;
        if (tag == "Enum") read_enum_key(words);
        if (tag == "Entity") read_entity(words);
        if (tag == "Property") read_property(words);
        if (tag == "Event") read_event(words);
        if (tag == "RemoteCall") read_remote_call(words);
        if (tag == "EntityHolder") read_holder(words);
        if (tag == "Setting") read_setting(words);
    }

private:
    struct OpenEnum {
        TypeInfo* type;
        std::set<std::string> keys;
        std::set<std::int64_t> values;
    };

    static std::string_view side(DeclarationWords& words) {
        return words.one_of("side", {"Server", "Client", "Common"});
    }
    bool is_here(std::string_view side) const { return side != (catalog_.side == Side::Server ? "Client" : "Server"); }

    EntityType& entity_type(std::string_view name) const {
        if (EntityType* type = catalog_.find(name)) return *type;
        std::vector<std::string> names;
        for (const EntityType& type : catalog_.entity_types) names.push_back(type.name());
        throw Error(fmt::format("unknown entity type \"{}\"{}", name, did_you_mean(name, names)));
    }

    void require_new_type(std::string_view name) const {
        if (types_.find(name) || name == "TimeEventContext" || name == "Time" || name == "Settings")
            throw Error(fmt::format("duplicate name: there is already a type {}", name));
    }

    ValueType value_type(std::string_view text, std::string_view subject) const {
        const ValueType type = parse_type(text, types_);
        require_value_type(type, subject);
        return type;
    }

    static void require_value_type(const ValueType& type, std::string_view subject) {
        if (is_value_type(type)) return;
        throw Error(fmt::format("{} takes value types only, not {}; refer to an entity by its ident", subject,
                                to_string(type)));
    }

    Method signature(DeclarationWords& words) const {
        Method method = parse_signature(fmt::format("void {}", words.rest()), types_);
        require_name(method.name);
        require(!method.variadic, "a declaration lists all of its arguments");
        for (const Parameter& parameter : method.parameters) {
            require_name(parameter.name);
            require(!parameter.optional, "a declared argument cannot have a default");
        }
        return method;
    }

    void read_enum_key(DeclarationWords& words) {
        const std::string name = words.name("the enum's name");
        const std::vector<std::string_view> parts = split(words.rest(), '=');
        const std::string key(trim(parts[0]));
        require(!key.empty() && parts.size() <= 2, "an enum key is declared as: Enum <Enum> <Key> [= <int32>]");
        require_name(key);
        if (!enums_.contains(name)) require_new_type(name);

        const auto known = enums_.find(name);
        const std::int64_t following = known == enums_.end() ? 0 : *known->second.values.rbegin() + 1;
        const std::int64_t value = parts.size() == 2 ? parse_enum_value(trim(parts[1])) : following;
        if (!std::in_range<std::int32_t>(value)) throw Error(fmt::format("{} is not an int32", value));

        OpenEnum& open = enums_[name];
        if (open.keys.contains(key)) throw Error(fmt::format("duplicate key {}::{}", name, key));
        if (!open.values.insert(value).second) throw Error(fmt::format("duplicate value {} in enum {}", value, name));
        open.keys.insert(key);
        if (!open.type) open.type = &declare_enum(types_, name, {});
        open.type->enumerators.push_back({key, static_cast<std::int32_t>(value)});
    }

    void read_entity(DeclarationWords& words) {
        if (!is_here(side(words))) return;
        const std::string name = words.name("the type's name");
        const bool has_prototypes = words.flags({"HasProtos"}).contains("HasProtos");
        for (const std::string& type : {name, name + "Property", "Proto" + name}) require_new_type(type);
        catalog_.add_entity_type(name, Category::Inner, has_prototypes).place = place_;
    }

    void read_property(DeclarationWords& words) {
        const std::string_view owner_name = words.word("an entity type");
        const std::string_view property_side = side(words);
        if (!is_here(property_side)) return;
        EntityType& owner = entity_type(owner_name);
        Property property{.type = value_type(words.type(), "a property").accepts};
        property.name = words.name("the property's name");
        if (owner.find_property(property.name) || property.name == "None")
            throw Error(fmt::format("duplicate name: there is already a {}Property::{}", owner.name(), property.name));

        // Added even if its flags are wrong, or every use of it would be an error too.
        Flags flags{"Mutable"};
        const auto add = [&] {
            property.is_mutable = flags.contains("Mutable");
            property.is_virtual = flags.contains("Virtual");
            property.is_persistent = flags.contains("Persistent");
            property.is_positive = owner.category == Category::Item && property.name == "Count";
            property.place = place_;
            Catalog::add_property(owner, std::move(property));
        };
        try {
            flags = words.flags({"Mutable", "Persistent", "OwnerSync", "PublicSync", "NoSync", "ModifiableByClient",
                                 "ModifiableByAnyClient", "Virtual"});
            check_property_flags(flags, property_side);
        } catch (const Error&) {
            add();
            throw;
        }
        add();
    }

    void read_event(DeclarationWords& words) {
        if (!is_here(side(words))) return;
        EntityType& owner = entity_type(words.word("an entity type"));
        Event event{signature(words), static_cast<std::uint32_t>(owner.events.size()), true, place_};
        for (const Parameter& parameter : event.signature.parameters) {
            const bool is_entity = parameter.type.accepts->is_a(catalog_.entity);
            if (!is_entity || parameter.by_reference)
                require_value_type(parameter.type,
                                   parameter.by_reference ? "a & argument" : "beside entities, an event");
            event.may_suspend &= !parameter.by_reference;
        }
        if (owner.category == Category::Game)
            event.may_suspend &= event.signature.name != "OnFinish" && event.signature.name != "OnCritterPreLoad";
        owner.events.push_back(std::move(event));
    }

    void read_remote_call(DeclarationWords& words) {
        const Side runs_on = words.one_of("side", {"Server", "Client"}) == "Server" ? Side::Server : Side::Client;
        RemoteCall call{signature(words), runs_on, place_};
        for (const Parameter& parameter : call.signature.parameters) {
            require_value_type(parameter.type, "a remote call");
            require(!parameter.by_reference, "a remote call copies its arguments, so none can be &");
        }
        for (const RemoteCall& other : catalog_.remote_calls)
            if (other.runs_on == runs_on && other.signature.name == call.signature.name)
                throw Error(fmt::format("duplicate remote call {}", call.signature.name));
        catalog_.remote_calls.push_back(std::move(call));
    }

    void read_holder(DeclarationWords& words) {
        const std::string_view holder_side = side(words);
        if (!is_here(holder_side)) return;
        EntityType& holder = entity_type(words.word("the holder's type"));
        const EntityType& inner = entity_type(words.word("the inner type"));
        if (inner.category != Category::Inner)
            throw Error(fmt::format("{} is built in, so it can hold but cannot be held", inner.name()));
        std::string name = words.name("the entry's name");
        const Flags flags = words.flags({"NoSync", "OwnerSync", "PublicSync", "Persistent"});
        if (holder_side == "Common")
            require(count_sync_flags(flags) == 1, "a Common holder takes one of NoSync, OwnerSync and PublicSync");
        else
            require(count_sync_flags(flags) == 0, "NoSync, OwnerSync and PublicSync are only for a Common holder");
        require(holder_side != "Client" || !flags.contains("Persistent"), "a Client holder cannot be Persistent");
        holder.holdings.push_back({std::move(name), &inner, flags.contains("Persistent"), place_});
    }

    void read_setting(DeclarationWords& words) {
        if (!is_here(side(words))) return;
        const ValueType type = parse_type(words.type(), types_);
        if (type.accepts->storage == Storage::Opaque && type.kind != Kind::String)
            throw Error(fmt::format("a setting is a bool, a number, an enum or a string, not {}", to_string(type)));
        const std::string name(words.word("the setting's name"));
        const std::vector<std::string_view> parts = split(name, '.');
        require(parts.size() == 2 && words.rest().empty(),
                "a setting is declared as: Setting <Side> <Type> <Group>.<Name>");
        for (const std::string_view part : parts) require_name(part);
        if (std::ranges::count(catalog_.settings, name, &Setting::name) > 0)
            throw Error(fmt::format("duplicate setting {}", name));
        catalog_.settings.push_back({name, type, zero_of(*type.accepts)});
    }

    Catalog& catalog_;
    Registry& types_;
    TextMap<OpenEnum> enums_;
    Place place_;
};

} // namespace

std::vector<Declaration> find_declarations(std::span<const SourceFile> files) {
    constexpr std::string_view kTag = "///@";
    std::vector<Declaration> declarations;
    for (const SourceFile& file : files) {
        int number = 0;
        for (std::string_view line : split(file.text, '\n')) {
            ++number;
            if (line.find(kTag) == std::string_view::npos) continue;
            const std::string spaced = with_plain_spaces(line);
            if (line = trim(spaced); !line.starts_with(kTag)) continue;
            line.remove_prefix(kTag.size());
            declarations.push_back({std::string(line.substr(0, line.find("//"))), {file.path, number}});
        }
    }
    return declarations;
}

void read_declarations(std::span<const Declaration> declarations, Catalog& catalog, Diagnostics& problems) {
    DeclarationReader reader(catalog);
    for (const bool types_pass : {true, false}) {
        for (const std::string_view builtin : kBuiltinDeclarations) reader.read({std::string(builtin)}, types_pass);
        for (const Declaration& declaration : declarations) {
            try {
                reader.read(declaration, types_pass);
            } catch (const Error& failure) {
                problems.push_back({declaration.place.file, declaration.place.line,
                                    fmt::format("{}, in `{}`", failure.what(), trim(declaration.text))});
            }
        }
    }
    catalog.lay_out();
}

} // namespace server
} // namespace tutti
