-- three JSON fields
SELECT event ->> 'kind' AS kind, max(event ->> '$.user.name'), sum((event ->> 'amount')::DECIMAL(9, 2))
FROM logs GROUP BY ALL ORDER BY ALL;

-- filter on a JSON field
SELECT count(*) FROM logs WHERE (event -> 'user' ->> 'plan') = 'team';

-- group by UUID
SELECT count(*), max(total) FROM (SELECT sum(amount) AS total FROM orders GROUP BY customer);

-- join on UUID
SELECT region, sum(amount) FROM orders JOIN customers USING (customer) GROUP BY ALL ORDER BY ALL;

-- group by ENUM
SELECT status::VARCHAR, total FROM (SELECT status, sum(amount) AS total FROM orders GROUP BY ALL) ORDER BY ALL;

-- join on ENUM
SELECT sum(amount * fee) FROM orders JOIN fees USING (status);
