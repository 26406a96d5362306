/** Points every address that the bridge uses by default at the simulators. Keys lack `wechat.`. */
export function simulatedSettings(sim: { baseUrl: string; cdnBaseUrl: string }, model: { baseUrl: string }) {
  const models = [{ id: 'chat' }, { id: 'vision', vision: true }, { id: 'thinking' }];
  return {
    'ilink.baseUrl': sim.baseUrl,
    'ilink.cdnBaseUrl': sim.cdnBaseUrl,
    providers: [{ id: 'sim', baseUrl: model.baseUrl, models }],
    model: 'sim/chat',
    'web.searchEngines': [{ engine: 'bing', baseUrl: model.baseUrl }],
    // A background call would take a scripted reply that is meant for a turn.
    'memory.extract': false,
    // A slow test must not call the system's real sleep inhibitor.
    'keepAwake.duringTurns': false,
  };
}
