% Gateways turn into warp gates by themselves once this is done.

act(research(warpGateResearch)).
