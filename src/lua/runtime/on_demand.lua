-- Every lane loads the runtime for itself, so the parts that few scripts use wait until one of them is called.

---@param module_name string
---@param names string of its functions, with spaces between them
---@param library table to put them in
---@return table library
return function(module_name, names, library)
    local module
    for name in names:gmatch("%S+") do
        library[name] = function(...)
            module = module or require(module_name)
            return module[name](...)
        end
    end
    return library
end
