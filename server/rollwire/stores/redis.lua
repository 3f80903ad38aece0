-- Every write that must be all or nothing. Lua does not roll back, so each checks before it writes.
-- KEYS[1] is a table's prefix, which carries its hash tag. ARGV[1] names the operation.
local prefix = KEYS[1]
local position = 1

local function next_argument()
  position = position + 1
  return ARGV[position]
end

local function next_count()
  return tonumber(next_argument())
end

local function exists(table_prefix)
  return redis.call('EXISTS', table_prefix .. 'head') == 1
end

-- Calls `act` with the name of each of a table's lasting keys, less the prefix.
local function each_key(table_prefix, act)
  for _, shelf in ipairs(redis.call('SMEMBERS', table_prefix .. 'shelves')) do
    act('shelf:' .. shelf)
  end
  for _, name in ipairs({ 'head', 'log', 'commands', 'records', 'tallies', 'shelves' }) do
    act(name)
  end
end

local function delete(table_prefix)
  each_key(table_prefix, function(name) redis.call('UNLINK', table_prefix .. name) end)
end

-- Takes a count, then that many pairs of a field and its value. An empty value removes its field.
local function write_fields(key)
  for _ = 1, next_count() do
    local field, value = next_argument(), next_argument()
    if value == '' then
      redis.call('HDEL', key, field)
    else
      redis.call('HSET', key, field, value)
    end
  end
end

-- Adds each entry's number and body to `found`, up to the one that reaches `bytes`.
-- The body is an item's last value. From format 2 on, the format comes before it: that extra field
-- is what stops a worker of format 1 from relaying entries that it would misread.
local function read_log(found, from, to, step, bytes)
  for seq = from, to, step do
    local item = redis.call('XRANGE', prefix .. 'log', seq, seq)[1]
    if not item then
      break
    end
    local body = item[2][#item[2]]
    found[#found + 1], found[#found + 2] = seq, body
    bytes = bytes - #body
    if bytes <= 0 then
      break
    end
  end
  return found
end

local operations = {}

function operations.page()
  local from, to, step, bytes = next_count(), next_count(), next_count(), next_count()
  return read_log({}, from, to, step, bytes)
end

function operations.append()
  local format = next_argument()
  local seq, mark, page_bytes = next_argument(), next_argument(), next_count()
  local head = redis.call('HMGET', prefix .. 'head', 'last_seq', 'last_mark', 'format')
  if head[3] ~= format and exists(prefix) then
    return { 'other format' }
  end
  if (head[1] or '0') ~= seq or (head[2] or '') ~= mark then
    local expected = tonumber(seq)
    local since = read_log({}, expected, expected, 1, page_bytes)
    return { 'behind', read_log(since, expected + 1, tonumber(head[1] or 0), 1, page_bytes) }
  end
  local known = {}
  for _ = 1, next_count() do
    local command = next_argument()
    local stored_as = redis.call('HGET', prefix .. 'commands', command)
    if stored_as then
      known[#known + 1] = { command, stored_as }
    end
  end
  if #known > 0 then
    return { 'repeated', known }
  end
  local entries = next_count()
  if entries == 0 then
    return nil
  end
  for _ = 1, entries do
    seq, mark = next_argument(), next_argument()
    redis.call('XADD', prefix .. 'log', seq .. '-0', 'format', format, 'entry', next_argument())
    redis.call('HSET', prefix .. 'commands', next_argument(), seq)
  end
  redis.call('HSET', prefix .. 'head', 'last_seq', seq, 'last_mark', mark, 'format', format)
  write_fields(prefix .. 'records')
  for _ = 1, next_count() do
    redis.call('HINCRBY', prefix .. 'tallies', next_argument(), next_argument())
  end
  local channel, signal = next_argument(), next_argument()
  -- A lone worker would only be signalling itself.
  if redis.call('PUBSUB', 'NUMSUB', channel)[2] > 1 then
    redis.call('PUBLISH', channel, signal)
  end
  return nil
end

function operations.put()
  local shelf = next_argument()
  if exists(prefix) then
    redis.call('SADD', prefix .. 'shelves', shelf)
    write_fields(prefix .. 'shelf:' .. shelf)
  end
  return nil
end

-- KEYS[2] is the draft's prefix.
function operations.publish()
  local draft, replace = KEYS[2], next_argument() == '1'
  if not exists(draft) or (exists(prefix) and not replace) then
    return 0
  end
  delete(prefix)
  each_key(draft, function(name)
    if redis.call('EXISTS', draft .. name) == 1 then
      redis.call('RENAME', draft .. name, prefix .. name)
      redis.call('PERSIST', prefix .. name)
    end
  end)
  return 1
end

function operations.expire()
  local seconds = next_argument()
  each_key(prefix, function(name) redis.call('EXPIRE', prefix .. name, seconds) end)
  return nil
end

function operations.delete()
  delete(prefix)
  return nil
end

-- Swaps upgraded drafts in for tables of format 1: for all of them, or for none if any has changed.
-- KEYS[1] is the server's own hash.
function operations.upgrade()
  local format, backup_seconds, tables = next_argument(), next_argument(), {}
  for index = 1, next_count() do
    local live, draft, backup = next_argument(), next_argument(), next_argument()
    local seq, mark = next_argument(), next_argument()
    local head = redis.call('HMGET', live .. 'head', 'seq', 'mark')
    local is_whole = redis.call('XLEN', draft .. 'log') == tonumber(seq)
      and redis.call('HLEN', draft .. 'records') == redis.call('HLEN', live .. 'records')
    if head[1] ~= seq or head[2] ~= mark or not is_whole then
      return 0
    end
    tables[index] = { live = live, draft = draft, backup = backup, seq = seq, mark = mark }
  end
  -- First, because a full Redis can refuse a script only at its first write.
  redis.call('HSET', KEYS[1], 'format', format)
  for _, each in ipairs(tables) do
    for _, name in ipairs({ 'head', 'log', 'records' }) do
      redis.call('RENAME', each.live .. name, each.backup .. name)
      redis.call('EXPIRE', each.backup .. name, backup_seconds)
    end
    for _, name in ipairs({ 'log', 'records' }) do
      redis.call('RENAME', each.draft .. name, each.live .. name)
      redis.call('PERSIST', each.live .. name)
    end
    redis.call('HSET', each.live .. 'head', 'last_seq', each.seq, 'last_mark', each.mark, 'format', format)
  end
  return 1
end

-- The rest take one whole key. Leases end by Redis's clock, so workers' clocks need not agree.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

function operations.lease()
  local key, value, lasts = next_argument(), next_argument(), next_count()
  redis.call('HSET', KEYS[1], key, string.format('%.0f %s', now() + lasts, value))
  if redis.call('PTTL', KEYS[1]) < lasts then
    redis.call('PEXPIRE', KEYS[1], lasts)
  end
  return nil
end

function operations.leases()
  local held, live, time = redis.call('HGETALL', KEYS[1]), {}, now()
  for index = 1, #held, 2 do
    local ends, value = string.match(held[index + 1], '^(%d+) (.*)$')
    if tonumber(ends) > time then
      live[#live + 1] = { held[index], value }
    else
      redis.call('HDEL', KEYS[1], held[index])
    end
  end
  return live
end

function operations.count()
  redis.call('SET', KEYS[1], 0, 'NX', 'PX', next_argument())
  return redis.call('INCRBY', KEYS[1], next_argument())
end

function operations.claim()
  redis.call('SET', KEYS[1], next_argument(), 'NX', 'PX', next_argument())
  return redis.call('GET', KEYS[1])
end

function operations.release()
  if redis.call('GET', KEYS[1]) == next_argument() then
    redis.call('DEL', KEYS[1])
  end
  return nil
end

return operations[ARGV[1]]()
