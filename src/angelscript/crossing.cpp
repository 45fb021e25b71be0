#include "angelscript/crossing.h"

#include "dialect/spelling.h"
#include "library/array.h"
#include "library/dictionary.h"
#include "library/stored_types.h"
#include "reflect/plain.h"

#include <cstring>

namespace tutti::as {
namespace {

void put_handle(void* variable, const void* handle) { std::memcpy(variable, &handle, sizeof handle); }

} // namespace

Value Crossing::read(const void* variable) const {
    if (type_.kind == Kind::String) return *static_cast<const std::string*>(variable);
    if (type_.kind == Kind::Nil) return *static_cast<const Value*>(variable);
    if (!is_handle()) return read_plain(type(), variable);

    void* handle = pointer_at(variable);
    if (!handle && !type_.nullable) throw Error("null handle");
    if (type_.kind == Kind::Object) return Ref(static_cast<Object*>(handle));
    return handle ? read_container(handle) : Value();
}

Value Crossing::read_container(const void* container) const {
    Table table;
    if (key_) {
        static_cast<const Dictionary*>(container)->for_each(
            [&](const void* key, const void* item) { table.entries.emplace_back(key_->read(key), item_->read(item)); });
        return table;
    }
    const auto& array = *static_cast<const Array*>(container);
    table.items.reserve(static_cast<std::size_t>(array.size()));
    for (int index = 0; index < array.size(); ++index) table.items.push_back(item_->read(array.at(index)));
    return table;
}

void Crossing::construct(const Value& value, void* variable) const {
    switch (type_.kind) {
    case Kind::String: new (variable) std::string(value.as<std::string>()); break;
    case Kind::Nil: new (variable) Value(value); break;
    case Kind::Object: put_handle(variable, Ref(value.object()).detach()); break;
    case Kind::Table: put_handle(variable, value.is_nil() ? nullptr : make_container(value.table())); break;
    default: write_plain(type(), value, variable);
    }
}

void* Crossing::make_container(const Table& table) const {
    if (!key_) {
        Owned<Array> array(Array::make(container_type_));
        array->reserve(static_cast<int>(table.items.size()));
        for (const Value& item : table.items) item_->assign(item, array->append());
        return array.release();
    }
    Owned<Dictionary> dictionary(Dictionary::make(container_type_));
    for (const auto& [key, item] : table.entries) {
        Slot slot;
        key_->construct(key, &slot);
        item_->assign(item, dictionary->slot(&slot));
        key_->destroy(&slot);
    }
    return dictionary.release();
}

void Crossing::destroy(void* variable) const {
    if (type_.kind == Kind::String) std::destroy_at(static_cast<std::string*>(variable));
    if (type_.kind == Kind::Nil) std::destroy_at(static_cast<Value*>(variable));
    if (!is_handle() || !pointer_at(variable)) return;
    if (type_.kind == Kind::Object)
        static_cast<Object*>(pointer_at(variable))->release();
    else
        static_cast<Container*>(pointer_at(variable))->release();
}

void Crossing::assign(const Value& value, void* variable) const {
    destroy(variable);
    if (is_handle()) put_handle(variable, nullptr);
    construct(value, variable);
}

const Crossing& Crossings::of(const ValueType& type) {
    std::optional<Crossing>& known = by_type_[type.accepts][type.nullable ? 1 : 0];
    if (known) return *known;
    Crossing& crossing = known.emplace();
    crossing.type_ = type;
    if (!crossing.is_handle()) return crossing;

    const TypeInfo& info = *type.accepts;
    const int type_id = engine_.GetTypeIdByDecl(lowered_name(info).c_str());
    if (info.item) {
        crossing.container_type_ = engine_.GetTypeInfoById(type_id);
        crossing.item_ = &of(*info.item);
        if (info.key) crossing.key_ = &of(*info.key);
    }
    // To AngelScript `Item[]` and `Item?[]` are one type, and the reading that refuses less serves both.
    const bool is_lenient = type.nullable || (info.item && info.item->nullable);
    if (is_lenient || !by_handle_id_.contains(type_id)) by_handle_id_[type_id] = &crossing;
    return crossing;
}

Value Crossings::read_any(const void* variable, int type_id) const {
    if (type_id == asTYPEID_VOID) return {};
    const auto found = by_handle_id_.find(type_id & ~kHandleBits);
    if (found == by_handle_id_.end()) return value_at(engine_, variable, type_id);
    const void* handle = is_handle_id(type_id) ? pointer_at(variable) : variable;
    return handle ? found->second->read(&handle) : Value();
}

} // namespace tutti::as
