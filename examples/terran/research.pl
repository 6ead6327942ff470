% A tech lab or an engineering bay researches the first upgrade that it can.

act(research(Upgrade)) :- self(_, Type), upgradeAt(Type, Upgrade).

upgradeAt(barracksTechLab, stimpack).
upgradeAt(barracksTechLab, combatShield).
upgradeAt(barracksTechLab, concussiveShells).
upgradeAt(engineeringBay, infantryWeapons1).
upgradeAt(engineeringBay, infantryArmor1).
