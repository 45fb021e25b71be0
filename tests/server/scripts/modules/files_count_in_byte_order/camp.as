[[ModuleInit]] void Second() { Log("camp.as"); }
