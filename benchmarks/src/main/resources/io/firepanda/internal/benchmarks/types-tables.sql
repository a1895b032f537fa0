CREATE MACRO draw(id, salt, n) AS (hash(id * 64 + salt) % n)::BIGINT;

CREATE TABLE events AS
SELECT to_json({
  id: id,
  sent: TIMESTAMP '2024-01-01' + to_seconds(draw(id, 0, 30000000)),
  kind: ['view', 'click', 'scroll', 'purchase', 'refund'][1 + draw(id, 1, 5)],
  user: {id: draw(id, 2, 200000), name: 'user ' || draw(id, 2, 200000), plan: ['free', 'team', 'business'][1 + draw(id, 3, 3)]},
  page: 'https://shop.example.org/item/' || draw(id, 4, 1000000) || '?from=' || draw(id, 5, 100),
  tags: list_transform(range(draw(id, 6, 4)), lambda i: 'tag' || draw(id * 4 + i, 7, 50)),
  amount: draw(id, 8, 100000) / 100
})::VARCHAR AS text
FROM range(1000000) r(id);

CREATE TABLE plain_orders AS
SELECT md5(draw(id, 9, 200000)::VARCHAR) AS customer,
  ['new', 'paid', 'packed', 'shipped', 'delivered', 'returned'][1 + draw(id, 10, 6)] AS status,
  draw(id, 11, 1000)::INTEGER AS amount
FROM range(5000000) r(id);
