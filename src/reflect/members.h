// Checked use of reflected members, written once for files, hosts and every script language.
#pragma once

#include <tutti/diagnostic.h>
#include <tutti/type_info.h>

namespace tutti {

/// Tells the type of a node that a value refers to.
class NodeTypes {
public:
    /// Null if the node is gone.
    virtual const TypeInfo* type_of(NodeId node) const = 0;

protected:
    ~NodeTypes() = default;
};

constexpr std::string_view without_member_prefix(std::string_view name) {
    return name.starts_with("m_") ? name.substr(2) : name;
}

/// The names of a type's fields, those of its bases included.
std::vector<std::string> field_names(const TypeInfo& type);

/// Makes `value` one of `type` where nothing is lost, as from 3.0 to an int. Returns whether it now is.
bool conform(Value& value, const ValueType& type, const NodeTypes& nodes);
/// "health takes int, not string"
std::string describe_mismatch(std::string_view subject, const ValueType& type, const Value& value,
                              const NodeTypes& nodes);

template <class Assignment>
void naming_field(const Field& field, const Assignment& assign) {
    try {
        assign();
    } catch (const Error& refusal) {
        throw Error(field.name + ": " + refusal.what());
    }
}

// These throw Error, naming the member, when given what does not fit.
void set_field(const Field& field, void* object, Value value, const NodeTypes& nodes);
/// Assigns an item of an array field, from 0. One past the end appends, and nil in the last place removes it.
void set_item(const Field& field, void* object, std::size_t index, Value value, const NodeTypes& nodes);
/// `given` as an object of `type` would hold it, with the defaults of the fields that it lacks.
Table complete_record(const TypeInfo& type, const Table& given, const NodeTypes& nodes);
Value call_method(const Method& method, void* object, Values& arguments, const NodeTypes& nodes);

} // namespace tutti
