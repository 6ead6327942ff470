// A host in Node.js that mines, trains SCVs and builds a depot. Run `npm install` here, start
// `sc2eis serve --against idle --minutes 2`, set SC2EIS_TOKEN to its token, and pass its address.
const path = require("node:path");
const grpc = require("@grpc/grpc-js");
const loader = require("@grpc/proto-loader");

function fail(message) {
  console.error(message);
  process.exit(1);
}

const proto = path.join(__dirname, "../../proto");
const [address, token = process.env.SC2EIS_TOKEN, folder = proto] = process.argv.slice(2);
if (!address || !token) fail("Set SC2EIS_TOKEN, and run: node host.js ADDRESS");

function connect() {
  // Zeros are not sent, so `defaults` fills them in. `oneofs` names the chosen field in `kind`.
  const options = { includeDirs: [folder], enums: String, defaults: true, oneofs: true };
  try {
    const { sc2eis } = grpc.loadPackageDefinition(loader.loadSync("environment.proto", options));
    return new sc2eis.Environment(address, grpc.credentials.createInsecure());
  } catch (error) {
    fail(`Cannot make a client for ${address} from the files in ${folder}: ${error.message}`);
  }
}

// A frame holds only changes, so keep the rest: entities by id, and percepts by entity (0: global).
const entities = new Map();
const percepts = new Map();
const ofKind = (kind) => [...entities.values()].filter((entity) => entity.kinds.includes(kind));
const perceived = (id, kind) => [...(percepts.get(id)?.values() ?? [])].flatMap((p) => p[kind] ?? []);

function follow(frame) {
  for (const id of frame.deleted) {
    entities.delete(id);
    percepts.delete(id);
  }
  for (const entity of frame.entities) entities.set(entity.id, entity);
  for (const { entity, deleted, added } of frame.changes) {
    if (!percepts.has(entity)) percepts.set(entity, new Map());
    // A deleted percept equals an added one field for field, so its JSON serves as a key.
    for (const percept of deleted) percepts.get(entity).delete(JSON.stringify(percept));
    for (const percept of added) percepts.get(entity).set(JSON.stringify(percept), percept);
  }
  for (const { action, reason } of frame.refusals) console.error(`Refused ${action.kind}: ${reason}`);
}

let started = false;

function decide() {
  const act = (entity, action) => [{ entity: entity.id, actions: [action] }];
  const is = (entity, condition) => perceived(entity.id, "status")[0].conditions.includes(condition);
  const workers = ofKind("scv");
  if (!started) {
    started = true;
    return act(workers[0], { stop: {} }); // Workers start out mining, so make an idle one.
  }

  // One action a frame: the next frame shows its effect, so no money or field is counted twice.
  const [{ minerals, usedSupply, totalSupply }] = perceived(0, "resources");
  const idle = workers.find((worker) => is(worker, "CONDITION_IDLE"));
  const [field] = perceived(0, "harvesters").sort((a, b) => a.assigned - b.assigned);
  if (idle && field) return act(idle, { gather: { id: field.id } });

  const depots = perceived(0, "count").find(({ type }) => type === "supplyDepot").n;
  if (depots === 0 && minerals >= 100 && workers.length > 0) {
    return act(workers[0], { build: { type: "supplyDepot" } });
  }
  const base = ofKind("commandCenter").find((entity) => is(entity, "CONDITION_IDLE"));
  if (base && minerals >= 50 && usedSupply < totalSupply) return act(base, { train: { type: "scv" } });
  return [];
}

const client = connect();
const metadata = new grpc.Metadata();
metadata.set("authorization", `Bearer ${token}`);
const subscriptions = { "*": { names: ["resources", "count", "harvesters"] } };

client.Init({ race: "terran", subscriptions }, metadata, (error) => {
  if (error) fail(`Cannot start a match at ${address}: ${error.message}`);
  let outcome;
  const stream = client.Host(metadata);
  stream.on("data", ({ frame }) => {
    if (!frame) return; // The Welcome and a StateChange need no answer.
    follow(frame);
    if (frame.outcome !== "OUTCOME_UNSPECIFIED") outcome = frame.outcome;
    // The game waits for exactly one reply to each frame, even to the last.
    stream.write({ reply: { acts: outcome ? [] : decide() } });
  });
  stream.on("error", (error) => fail(`The match broke off: ${error.message}`));
  stream.on("end", () => {
    if (!outcome) fail("The connector ended the match without an outcome.");
    console.log(`${outcome} with ${ofKind("scv").length} SCVs`);
    client.close();
  });
  stream.write({ attach: { name: "node", controls: ["*"] } });
});
