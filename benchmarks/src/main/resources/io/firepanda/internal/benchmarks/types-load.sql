CREATE TYPE status AS ENUM ('new', 'paid', 'packed', 'shipped', 'delivered', 'returned');

CREATE TABLE logs AS SELECT text::JSON AS event FROM events;

CREATE TABLE orders AS SELECT customer::UUID AS customer, status::status AS status, amount FROM plain_orders;

CREATE TABLE customers AS SELECT md5(id::VARCHAR)::UUID AS customer, id % 50 AS region FROM range(200000) r(id);

CREATE TABLE fees AS SELECT name::status AS status, length(name) AS fee FROM unnest(enum_range(NULL::status)) u(name);

DROP TABLE events;

DROP TABLE plain_orders;
