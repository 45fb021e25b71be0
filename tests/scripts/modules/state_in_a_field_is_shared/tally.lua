local tally = { count = 0 }
function tally:add()
    self.count = self.count + 1
    return self.count
end
return tally
