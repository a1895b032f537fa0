-- q2
WITH sold AS (
  SELECT ws_sold_date_sk AS day_key, ws_ext_sales_price AS amount FROM web_sales
  UNION ALL
  SELECT cs_sold_date_sk, cs_ext_sales_price FROM catalog_sales),
weekly AS (
  SELECT d_week_seq AS week,
    sum(CASE WHEN d_day_name = 'Sunday' THEN amount END) AS sun, sum(CASE WHEN d_day_name = 'Monday' THEN amount END) AS mon,
    sum(CASE WHEN d_day_name = 'Tuesday' THEN amount END) AS tue, sum(CASE WHEN d_day_name = 'Wednesday' THEN amount END) AS wed,
    sum(CASE WHEN d_day_name = 'Thursday' THEN amount END) AS thu, sum(CASE WHEN d_day_name = 'Friday' THEN amount END) AS fri,
    sum(CASE WHEN d_day_name = 'Saturday' THEN amount END) AS sat
  FROM sold, date_dim WHERE d_date_sk = day_key GROUP BY d_week_seq)
SELECT a.week, round(a.sun / b.sun, 2), round(a.mon / b.mon, 2), round(a.tue / b.tue, 2), round(a.wed / b.wed, 2),
  round(a.thu / b.thu, 2), round(a.fri / b.fri, 2), round(a.sat / b.sat, 2)
FROM (SELECT weekly.* FROM weekly, date_dim WHERE d_week_seq = week AND d_year = 2001) a,
  (SELECT weekly.* FROM weekly, date_dim WHERE d_week_seq = week AND d_year = 2002) b
WHERE a.week = b.week - 53 ORDER BY a.week;

-- q4
WITH spent AS (
  SELECT c_customer_id AS id, c_first_name AS given, c_last_name AS family, c_preferred_cust_flag AS preferred, c_birth_country,
    c_login, c_email_address, d_year AS yr, 's' AS channel,
    sum((ss_ext_list_price - ss_ext_wholesale_cost - ss_ext_discount_amt + ss_ext_sales_price) / 2) AS total
  FROM customer, store_sales, date_dim WHERE c_customer_sk = ss_customer_sk AND ss_sold_date_sk = d_date_sk GROUP BY ALL
  UNION ALL
  SELECT c_customer_id, c_first_name, c_last_name, c_preferred_cust_flag, c_birth_country, c_login, c_email_address, d_year, 'c',
    sum((cs_ext_list_price - cs_ext_wholesale_cost - cs_ext_discount_amt + cs_ext_sales_price) / 2)
  FROM customer, catalog_sales, date_dim WHERE c_customer_sk = cs_bill_customer_sk AND cs_sold_date_sk = d_date_sk GROUP BY ALL
  UNION ALL
  SELECT c_customer_id, c_first_name, c_last_name, c_preferred_cust_flag, c_birth_country, c_login, c_email_address, d_year, 'w',
    sum((ws_ext_list_price - ws_ext_wholesale_cost - ws_ext_discount_amt + ws_ext_sales_price) / 2)
  FROM customer, web_sales, date_dim WHERE c_customer_sk = ws_bill_customer_sk AND ws_sold_date_sk = d_date_sk GROUP BY ALL)
SELECT s2.id, s2.given, s2.family, s2.preferred
FROM spent s1, spent s2, spent c1, spent c2, spent w1, spent w2
WHERE s2.id = s1.id AND s1.id = c2.id AND s1.id = c1.id AND s1.id = w1.id AND s1.id = w2.id
  AND s1.channel = 's' AND c1.channel = 'c' AND w1.channel = 'w' AND s2.channel = 's' AND c2.channel = 'c' AND w2.channel = 'w'
  AND s1.yr = 2001 AND s2.yr = 2001 + 1 AND c1.yr = 2001 AND c2.yr = 2001 + 1 AND w1.yr = 2001 AND w2.yr = 2001 + 1
  AND s1.total > 0 AND c1.total > 0 AND w1.total > 0
  AND CASE WHEN c1.total > 0 THEN c2.total / c1.total END > CASE WHEN s1.total > 0 THEN s2.total / s1.total END
  AND CASE WHEN c1.total > 0 THEN c2.total / c1.total END > CASE WHEN w1.total > 0 THEN w2.total / w1.total END
ORDER BY ALL LIMIT 100;

-- q5
WITH stores AS (
  SELECT s_store_id AS id, sum(sold) AS sold, sum(profit) AS profit, sum(returned) AS returned, sum(loss) AS loss
  FROM (SELECT ss_store_sk AS place, ss_sold_date_sk AS day_key, ss_ext_sales_price AS sold, ss_net_profit AS profit,
          0::DECIMAL(7, 2) AS returned, 0::DECIMAL(7, 2) AS loss FROM store_sales
        UNION ALL
        SELECT sr_store_sk, sr_returned_date_sk, 0::DECIMAL(7, 2), 0::DECIMAL(7, 2), sr_return_amt, sr_net_loss FROM store_returns),
    date_dim, store
  WHERE day_key = d_date_sk AND d_date BETWEEN DATE '2000-08-23' AND DATE '2000-09-06' AND place = s_store_sk GROUP BY s_store_id),
pages AS (
  SELECT cp_catalog_page_id AS id, sum(sold) AS sold, sum(profit) AS profit, sum(returned) AS returned, sum(loss) AS loss
  FROM (SELECT cs_catalog_page_sk AS place, cs_sold_date_sk AS day_key, cs_ext_sales_price AS sold, cs_net_profit AS profit,
          0::DECIMAL(7, 2) AS returned, 0::DECIMAL(7, 2) AS loss FROM catalog_sales
        UNION ALL
        SELECT cr_catalog_page_sk, cr_returned_date_sk, 0::DECIMAL(7, 2), 0::DECIMAL(7, 2), cr_return_amount, cr_net_loss
        FROM catalog_returns),
    date_dim, catalog_page
  WHERE day_key = d_date_sk AND d_date BETWEEN DATE '2000-08-23' AND DATE '2000-09-06' AND place = cp_catalog_page_sk
  GROUP BY cp_catalog_page_id),
sites AS (
  SELECT web_site_id AS id, sum(sold) AS sold, sum(profit) AS profit, sum(returned) AS returned, sum(loss) AS loss
  FROM (SELECT ws_web_site_sk AS place, ws_sold_date_sk AS day_key, ws_ext_sales_price AS sold, ws_net_profit AS profit,
          0::DECIMAL(7, 2) AS returned, 0::DECIMAL(7, 2) AS loss FROM web_sales
        UNION ALL
        SELECT ws_web_site_sk, wr_returned_date_sk, 0::DECIMAL(7, 2), 0::DECIMAL(7, 2), wr_return_amt, wr_net_loss
        FROM web_returns LEFT JOIN web_sales ON wr_item_sk = ws_item_sk AND wr_order_number = ws_order_number),
    date_dim, web_site
  WHERE day_key = d_date_sk AND d_date BETWEEN DATE '2000-08-23' AND DATE '2000-09-06' AND place = web_site_sk GROUP BY web_site_id)
SELECT channel, id, sum(sold), sum(returned), sum(profit)
FROM (SELECT 'store' AS channel, 'store' || id AS id, sold, returned, profit - loss AS profit FROM stores
      UNION ALL SELECT 'catalog', 'page' || id, sold, returned, profit - loss FROM pages
      UNION ALL SELECT 'web', 'site' || id, sold, returned, profit - loss FROM sites)
GROUP BY ROLLUP (channel, id) ORDER BY channel NULLS FIRST, id NULLS FIRST LIMIT 100;

-- q6
SELECT ca_state, count(*) AS buyers
FROM customer_address, customer, store_sales, date_dim, item i
WHERE ca_address_sk = c_current_addr_sk AND c_customer_sk = ss_customer_sk AND ss_sold_date_sk = d_date_sk AND ss_item_sk = i.i_item_sk
  AND d_month_seq = (SELECT DISTINCT d_month_seq FROM date_dim WHERE d_year = 2001 AND d_moy = 1)
  AND i.i_current_price > 1.2 * (SELECT avg(j.i_current_price) FROM item j WHERE j.i_category = i.i_category)
GROUP BY ca_state HAVING count(*) >= 10 ORDER BY buyers, ca_state LIMIT 100;

-- q7
SELECT i_item_id, avg(ss_quantity), avg(ss_list_price), avg(ss_coupon_amt), avg(ss_sales_price)
FROM store_sales, customer_demographics, date_dim, item, promotion
WHERE ss_sold_date_sk = d_date_sk AND ss_item_sk = i_item_sk AND ss_cdemo_sk = cd_demo_sk AND ss_promo_sk = p_promo_sk
  AND cd_gender = 'M' AND cd_marital_status = 'S' AND cd_education_status = 'College'
  AND (p_channel_email = 'N' OR p_channel_event = 'N') AND d_year = 2000
GROUP BY i_item_id ORDER BY i_item_id LIMIT 100;

-- q9
SELECT
  CASE WHEN (SELECT count(*) FROM store_sales WHERE ss_quantity BETWEEN 1 AND 20) > 74129
    THEN (SELECT avg(ss_ext_discount_amt) FROM store_sales WHERE ss_quantity BETWEEN 1 AND 20)
    ELSE (SELECT avg(ss_net_paid) FROM store_sales WHERE ss_quantity BETWEEN 1 AND 20) END,
  CASE WHEN (SELECT count(*) FROM store_sales WHERE ss_quantity BETWEEN 21 AND 40) > 1228400
    THEN (SELECT avg(ss_ext_discount_amt) FROM store_sales WHERE ss_quantity BETWEEN 21 AND 40)
    ELSE (SELECT avg(ss_net_paid) FROM store_sales WHERE ss_quantity BETWEEN 21 AND 40) END,
  CASE WHEN (SELECT count(*) FROM store_sales WHERE ss_quantity BETWEEN 41 AND 60) > 56580
    THEN (SELECT avg(ss_ext_discount_amt) FROM store_sales WHERE ss_quantity BETWEEN 41 AND 60)
    ELSE (SELECT avg(ss_net_paid) FROM store_sales WHERE ss_quantity BETWEEN 41 AND 60) END
FROM reason WHERE r_reason_sk = 1;

-- q11
WITH spent AS (
  SELECT c_customer_id AS id, c_first_name AS given, c_last_name AS family, c_preferred_cust_flag AS preferred, c_birth_country,
    c_login, c_email_address, d_year AS yr, 's' AS channel, sum(ss_ext_list_price - ss_ext_discount_amt) AS total
  FROM customer, store_sales, date_dim WHERE c_customer_sk = ss_customer_sk AND ss_sold_date_sk = d_date_sk GROUP BY ALL
  UNION ALL
  SELECT c_customer_id, c_first_name, c_last_name, c_preferred_cust_flag, c_birth_country, c_login, c_email_address, d_year, 'w',
    sum(ws_ext_list_price - ws_ext_discount_amt)
  FROM customer, web_sales, date_dim WHERE c_customer_sk = ws_bill_customer_sk AND ws_sold_date_sk = d_date_sk GROUP BY ALL)
SELECT s2.id, s2.given, s2.family, s2.preferred
FROM spent s1, spent s2, spent w1, spent w2
WHERE s2.id = s1.id AND s1.id = w2.id AND s1.id = w1.id
  AND s1.channel = 's' AND w1.channel = 'w' AND s2.channel = 's' AND w2.channel = 'w'
  AND s1.yr = 2001 AND s2.yr = 2002 AND w1.yr = 2001 AND w2.yr = 2002 AND s1.total > 0 AND w1.total > 0
  AND CASE WHEN w1.total > 0 THEN w2.total / w1.total ELSE 0 END > CASE WHEN s1.total > 0 THEN s2.total / s1.total ELSE 0 END
ORDER BY ALL LIMIT 100;

-- q13
SELECT avg(ss_quantity), avg(ss_ext_sales_price), sum(ss_ext_wholesale_cost)
FROM store_sales, store, customer_demographics, household_demographics, customer_address, date_dim
WHERE s_store_sk = ss_store_sk AND ss_sold_date_sk = d_date_sk AND d_year = 2001
  AND ((ss_hdemo_sk = hd_demo_sk AND cd_demo_sk = ss_cdemo_sk AND cd_marital_status = 'M' AND cd_education_status = 'Advanced Degree'
        AND ss_sales_price BETWEEN 100 AND 150 AND hd_dep_count = 3)
    OR (ss_hdemo_sk = hd_demo_sk AND cd_demo_sk = ss_cdemo_sk AND cd_marital_status = 'S' AND cd_education_status = 'College'
        AND ss_sales_price BETWEEN 50 AND 100 AND hd_dep_count = 1))
  AND ((ss_addr_sk = ca_address_sk AND ca_country = 'United States' AND ca_state IN ('TX', 'OH') AND ss_net_profit BETWEEN 100 AND 200)
    OR (ss_addr_sk = ca_address_sk AND ca_country = 'United States' AND ca_state IN ('OR', 'NM', 'KY') AND ss_net_profit BETWEEN 150 AND 300));

-- q14
WITH everywhere AS (
  SELECT i_item_sk AS item_key FROM item, (
    SELECT i_brand_id AS brand, i_class_id AS class, i_category_id AS category FROM store_sales, item, date_dim
    WHERE ss_item_sk = i_item_sk AND ss_sold_date_sk = d_date_sk AND d_year BETWEEN 1999 AND 2001
    INTERSECT
    SELECT i_brand_id, i_class_id, i_category_id FROM catalog_sales, item, date_dim
    WHERE cs_item_sk = i_item_sk AND cs_sold_date_sk = d_date_sk AND d_year BETWEEN 1999 AND 2001
    INTERSECT
    SELECT i_brand_id, i_class_id, i_category_id FROM web_sales, item, date_dim
    WHERE ws_item_sk = i_item_sk AND ws_sold_date_sk = d_date_sk AND d_year BETWEEN 1999 AND 2001)
  WHERE i_brand_id = brand AND i_class_id = class AND i_category_id = category),
usual AS (
  SELECT avg(quantity * price) AS sale FROM (
    SELECT ss_quantity AS quantity, ss_list_price AS price FROM store_sales, date_dim
    WHERE ss_sold_date_sk = d_date_sk AND d_year BETWEEN 1999 AND 2001
    UNION ALL
    SELECT ws_quantity, ws_list_price FROM web_sales, date_dim WHERE ws_sold_date_sk = d_date_sk AND d_year BETWEEN 1999 AND 2001))
SELECT channel, i_brand_id, i_class_id, i_category_id, sum(sales), sum(number)
FROM (SELECT 'store' AS channel, i_brand_id, i_class_id, i_category_id, sum(ss_quantity * ss_list_price) AS sales, count(*) AS number
      FROM store_sales, item, date_dim
      WHERE ss_item_sk IN (FROM everywhere) AND ss_item_sk = i_item_sk AND ss_sold_date_sk = d_date_sk AND d_year = 2001 AND d_moy = 11
      GROUP BY ALL HAVING sales > (FROM usual)
      UNION ALL
      SELECT 'web', i_brand_id, i_class_id, i_category_id, sum(ws_quantity * ws_list_price) AS sales, count(*)
      FROM web_sales, item, date_dim
      WHERE ws_item_sk IN (FROM everywhere) AND ws_item_sk = i_item_sk AND ws_sold_date_sk = d_date_sk AND d_year = 2001 AND d_moy = 11
      GROUP BY ALL HAVING sales > (FROM usual))
GROUP BY ROLLUP (channel, i_brand_id, i_class_id, i_category_id) ORDER BY ALL LIMIT 100;

-- q16
SELECT count(DISTINCT cs_order_number), sum(cs_ext_ship_cost), sum(cs_net_profit)
FROM catalog_sales a, date_dim, customer_address, call_center
WHERE d_date BETWEEN DATE '2002-02-01' AND DATE '2002-04-02' AND cs_ship_date_sk = d_date_sk AND cs_ship_addr_sk = ca_address_sk
  AND ca_state = 'GA' AND cs_call_center_sk = cc_call_center_sk AND cc_county = 'Williamson County'
  AND EXISTS (FROM catalog_sales b WHERE a.cs_order_number = b.cs_order_number AND a.cs_warehouse_sk <> b.cs_warehouse_sk)
  AND NOT EXISTS (FROM catalog_returns WHERE cs_order_number = cr_order_number);

-- q22
SELECT i_product_name, i_brand, i_class, i_category, avg(inv_quantity_on_hand) AS on_hand
FROM inventory, date_dim, item
WHERE inv_date_sk = d_date_sk AND inv_item_sk = i_item_sk AND d_month_seq BETWEEN 1200 AND 1211
GROUP BY ROLLUP (i_product_name, i_brand, i_class, i_category)
ORDER BY on_hand, i_product_name, i_brand, i_class, i_category LIMIT 100;

-- q23
WITH frequent AS (
  SELECT substr(i_item_desc, 1, 30) AS about, i_item_sk AS item_key, d_date FROM store_sales, date_dim, item
  WHERE ss_sold_date_sk = d_date_sk AND ss_item_sk = i_item_sk AND d_year IN (2000, 2001, 2002, 2003)
  GROUP BY ALL HAVING count(*) > 4),
most AS (
  SELECT max(spent) AS spent FROM (
    SELECT sum(ss_quantity * ss_sales_price) AS spent FROM store_sales, customer, date_dim
    WHERE ss_customer_sk = c_customer_sk AND ss_sold_date_sk = d_date_sk AND d_year IN (2000, 2001, 2002, 2003) GROUP BY c_customer_sk)),
best AS (
  SELECT c_customer_sk FROM store_sales, customer WHERE ss_customer_sk = c_customer_sk
  GROUP BY c_customer_sk HAVING sum(ss_quantity * ss_sales_price) > 0.5 * (FROM most))
SELECT sum(sale) FROM (
  SELECT cs_quantity * cs_list_price AS sale FROM catalog_sales, date_dim
  WHERE d_year = 2000 AND d_moy = 2 AND cs_sold_date_sk = d_date_sk
    AND cs_item_sk IN (SELECT item_key FROM frequent) AND cs_bill_customer_sk IN (FROM best)
  UNION ALL
  SELECT ws_quantity * ws_list_price FROM web_sales, date_dim
  WHERE d_year = 2000 AND d_moy = 2 AND ws_sold_date_sk = d_date_sk
    AND ws_item_sk IN (SELECT item_key FROM frequent) AND ws_bill_customer_sk IN (FROM best));

-- q25
SELECT i_item_id, i_item_desc, s_store_id, s_store_name, sum(ss_net_profit), sum(sr_net_loss), sum(cs_net_profit)
FROM store_sales, store_returns, catalog_sales, date_dim bought, date_dim returned, date_dim again, store, item
WHERE bought.d_moy = 4 AND bought.d_year = 2001 AND bought.d_date_sk = ss_sold_date_sk AND i_item_sk = ss_item_sk
  AND s_store_sk = ss_store_sk AND ss_customer_sk = sr_customer_sk AND ss_item_sk = sr_item_sk AND ss_ticket_number = sr_ticket_number
  AND sr_returned_date_sk = returned.d_date_sk AND returned.d_moy BETWEEN 4 AND 10 AND returned.d_year = 2001
  AND sr_customer_sk = cs_bill_customer_sk AND sr_item_sk = cs_item_sk
  AND cs_sold_date_sk = again.d_date_sk AND again.d_moy BETWEEN 4 AND 10 AND again.d_year = 2001
GROUP BY ALL ORDER BY ALL LIMIT 100;

-- q35
SELECT ca_state, cd_gender, cd_marital_status, cd_dep_count, count(*), max(cd_dep_employed_count), avg(cd_dep_college_count)
FROM customer, customer_address, customer_demographics
WHERE c_current_addr_sk = ca_address_sk AND cd_demo_sk = c_current_cdemo_sk
  AND EXISTS (FROM store_sales, date_dim WHERE c_customer_sk = ss_customer_sk AND ss_sold_date_sk = d_date_sk AND d_year = 2002 AND d_qoy < 4)
  AND (EXISTS (FROM web_sales, date_dim WHERE c_customer_sk = ws_bill_customer_sk AND ws_sold_date_sk = d_date_sk AND d_year = 2002 AND d_qoy < 4)
    OR EXISTS (FROM catalog_sales, date_dim WHERE c_customer_sk = cs_ship_customer_sk AND cs_sold_date_sk = d_date_sk AND d_year = 2002 AND d_qoy < 4))
GROUP BY ALL ORDER BY ALL LIMIT 100;

-- q38
SELECT count(*) FROM (
  SELECT DISTINCT c_last_name, c_first_name, d_date FROM store_sales, date_dim, customer
  WHERE ss_sold_date_sk = d_date_sk AND ss_customer_sk = c_customer_sk AND d_month_seq BETWEEN 1200 AND 1211
  INTERSECT
  SELECT DISTINCT c_last_name, c_first_name, d_date FROM catalog_sales, date_dim, customer
  WHERE cs_sold_date_sk = d_date_sk AND cs_bill_customer_sk = c_customer_sk AND d_month_seq BETWEEN 1200 AND 1211
  INTERSECT
  SELECT DISTINCT c_last_name, c_first_name, d_date FROM web_sales, date_dim, customer
  WHERE ws_sold_date_sk = d_date_sk AND ws_bill_customer_sk = c_customer_sk AND d_month_seq BETWEEN 1200 AND 1211);

-- q47
WITH monthly AS (
  SELECT i_category, i_brand, s_store_name, s_company_name, d_year, d_moy, sum(ss_sales_price) AS sales,
    avg(sum(ss_sales_price)) OVER (PARTITION BY i_category, i_brand, s_store_name, s_company_name, d_year) AS usual,
    rank() OVER (PARTITION BY i_category, i_brand, s_store_name, s_company_name ORDER BY d_year, d_moy) AS place
  FROM item, store_sales, date_dim, store
  WHERE ss_item_sk = i_item_sk AND ss_sold_date_sk = d_date_sk AND ss_store_sk = s_store_sk
    AND (d_year = 1999 OR (d_year = 1998 AND d_moy = 12) OR (d_year = 2000 AND d_moy = 1))
  GROUP BY i_category, i_brand, s_store_name, s_company_name, d_year, d_moy)
SELECT now.i_category, now.i_brand, now.s_store_name, now.d_moy, now.sales, before.sales, after.sales
FROM monthly now JOIN monthly before USING (i_category, i_brand, s_store_name, s_company_name)
  JOIN monthly after USING (i_category, i_brand, s_store_name, s_company_name)
WHERE now.place = before.place + 1 AND now.place = after.place - 1 AND now.d_year = 1999
  AND CASE WHEN now.usual > 0 THEN abs(now.sales - now.usual) / now.usual END > 0.1
ORDER BY round(now.sales - now.usual, 4), 1, 2, 3, 4 LIMIT 100;

-- q51
WITH web AS (
  SELECT ws_item_sk AS item_key, d_date, sum(sum(ws_sales_price)) OVER (PARTITION BY ws_item_sk ORDER BY d_date ROWS UNBOUNDED PRECEDING) AS so_far
  FROM web_sales, date_dim WHERE ws_sold_date_sk = d_date_sk AND d_month_seq BETWEEN 1200 AND 1211 GROUP BY ws_item_sk, d_date),
shop AS (
  SELECT ss_item_sk AS item_key, d_date, sum(sum(ss_sales_price)) OVER (PARTITION BY ss_item_sk ORDER BY d_date ROWS UNBOUNDED PRECEDING) AS so_far
  FROM store_sales, date_dim WHERE ss_sold_date_sk = d_date_sk AND d_month_seq BETWEEN 1200 AND 1211 GROUP BY ss_item_sk, d_date)
SELECT item_key, d_date, max(web.so_far) OVER w AS on_web, max(shop.so_far) OVER w AS in_shop
FROM web FULL JOIN shop USING (item_key, d_date)
WINDOW w AS (PARTITION BY item_key ORDER BY d_date ROWS UNBOUNDED PRECEDING)
QUALIFY on_web > in_shop ORDER BY item_key, d_date LIMIT 100;

-- q67
SELECT *, rank() OVER (PARTITION BY i_category ORDER BY sales DESC) AS place
FROM (SELECT i_category, i_class, i_brand, i_product_name, d_year, d_qoy, d_moy, s_store_id,
        sum(coalesce(ss_sales_price * ss_quantity, 0)) AS sales
      FROM store_sales, date_dim, store, item
      WHERE ss_sold_date_sk = d_date_sk AND ss_item_sk = i_item_sk AND ss_store_sk = s_store_sk AND d_month_seq BETWEEN 1200 AND 1211
      GROUP BY ROLLUP (i_category, i_class, i_brand, i_product_name, d_year, d_qoy, d_moy, s_store_id))
QUALIFY place <= 100 ORDER BY ALL LIMIT 100;

-- q72
SELECT i_item_desc, w_warehouse_name, sold.d_week_seq, count(*) FILTER (p_promo_sk IS NULL), count(*) AS orders
FROM catalog_sales JOIN inventory ON cs_item_sk = inv_item_sk JOIN warehouse ON w_warehouse_sk = inv_warehouse_sk
  JOIN item ON i_item_sk = cs_item_sk JOIN customer_demographics ON cs_bill_cdemo_sk = cd_demo_sk
  JOIN household_demographics ON cs_bill_hdemo_sk = hd_demo_sk JOIN date_dim sold ON cs_sold_date_sk = sold.d_date_sk
  JOIN date_dim counted ON inv_date_sk = counted.d_date_sk JOIN date_dim shipped ON cs_ship_date_sk = shipped.d_date_sk
  LEFT JOIN promotion ON cs_promo_sk = p_promo_sk
  LEFT JOIN catalog_returns ON cr_item_sk = cs_item_sk AND cr_order_number = cs_order_number
WHERE sold.d_week_seq = counted.d_week_seq AND inv_quantity_on_hand < cs_quantity AND shipped.d_date > sold.d_date + 5
  AND hd_buy_potential = '>10000' AND sold.d_year = 1999 AND cd_marital_status = 'D'
GROUP BY ALL ORDER BY orders DESC, 1, 2, 3 LIMIT 100;

-- q78
WITH web AS (
  SELECT d_year AS yr, ws_item_sk AS item_key, ws_bill_customer_sk AS buyer, sum(ws_quantity) AS units, sum(ws_wholesale_cost) AS cost,
    sum(ws_sales_price) AS price
  FROM web_sales LEFT JOIN web_returns ON wr_order_number = ws_order_number AND ws_item_sk = wr_item_sk
    JOIN date_dim ON ws_sold_date_sk = d_date_sk
  WHERE wr_order_number IS NULL GROUP BY ALL),
mail AS (
  SELECT d_year AS yr, cs_item_sk AS item_key, cs_bill_customer_sk AS buyer, sum(cs_quantity) AS units, sum(cs_wholesale_cost) AS cost,
    sum(cs_sales_price) AS price
  FROM catalog_sales LEFT JOIN catalog_returns ON cr_order_number = cs_order_number AND cs_item_sk = cr_item_sk
    JOIN date_dim ON cs_sold_date_sk = d_date_sk
  WHERE cr_order_number IS NULL GROUP BY ALL),
shop AS (
  SELECT d_year AS yr, ss_item_sk AS item_key, ss_customer_sk AS buyer, sum(ss_quantity) AS units, sum(ss_wholesale_cost) AS cost,
    sum(ss_sales_price) AS price
  FROM store_sales LEFT JOIN store_returns ON sr_ticket_number = ss_ticket_number AND ss_item_sk = sr_item_sk
    JOIN date_dim ON ss_sold_date_sk = d_date_sk
  WHERE sr_ticket_number IS NULL GROUP BY ALL)
SELECT shop.yr, shop.item_key, shop.buyer, round(shop.units / (coalesce(web.units, 0) + coalesce(mail.units, 0)), 2), shop.cost, shop.price,
  coalesce(web.cost, 0) + coalesce(mail.cost, 0), coalesce(web.price, 0) + coalesce(mail.price, 0)
FROM shop LEFT JOIN web ON web.yr = shop.yr AND web.item_key = shop.item_key AND web.buyer = shop.buyer
  LEFT JOIN mail ON mail.yr = shop.yr AND mail.item_key = shop.item_key AND mail.buyer = shop.buyer
WHERE (coalesce(web.units, 0) > 0 OR coalesce(mail.units, 0) > 0) AND shop.yr = 2000
ORDER BY 1, 2, 3 LIMIT 100;

-- q88
FROM (SELECT count(*) AS early FROM store_sales, household_demographics, time_dim, store
      WHERE ss_sold_time_sk = t_time_sk AND ss_hdemo_sk = hd_demo_sk AND ss_store_sk = s_store_sk AND t_hour = 8 AND t_minute >= 30
        AND ((hd_dep_count = 4 AND hd_vehicle_count <= 6) OR (hd_dep_count = 2 AND hd_vehicle_count <= 4)) AND s_store_name = 'ese'),
  (SELECT count(*) AS late FROM store_sales, household_demographics, time_dim, store
      WHERE ss_sold_time_sk = t_time_sk AND ss_hdemo_sk = hd_demo_sk AND ss_store_sk = s_store_sk AND t_hour = 11 AND t_minute < 30
        AND ((hd_dep_count = 4 AND hd_vehicle_count <= 6) OR (hd_dep_count = 2 AND hd_vehicle_count <= 4)) AND s_store_name = 'ese');

-- q95
WITH split AS (
  SELECT a.ws_order_number AS number FROM web_sales a, web_sales b
  WHERE a.ws_order_number = b.ws_order_number AND a.ws_warehouse_sk <> b.ws_warehouse_sk)
SELECT count(DISTINCT ws_order_number), sum(ws_ext_ship_cost), sum(ws_net_profit)
FROM web_sales, date_dim, customer_address, web_site
WHERE d_date BETWEEN DATE '1999-02-01' AND DATE '1999-04-02' AND ws_ship_date_sk = d_date_sk AND ws_ship_addr_sk = ca_address_sk
  AND ca_state = 'IL' AND ws_web_site_sk = web_site_sk AND web_company_name = 'pri'
  AND ws_order_number IN (FROM split)
  AND ws_order_number IN (SELECT wr_order_number FROM web_returns, split WHERE wr_order_number = number);

-- q98
SELECT i_item_id, i_item_desc, i_category, i_class, i_current_price, sum(ss_ext_sales_price) AS revenue,
  sum(ss_ext_sales_price) * 100 / sum(sum(ss_ext_sales_price)) OVER (PARTITION BY i_class)
FROM store_sales, item, date_dim
WHERE ss_item_sk = i_item_sk AND i_category IN ('Sports', 'Books', 'Home') AND ss_sold_date_sk = d_date_sk
  AND d_date BETWEEN DATE '1999-02-22' AND DATE '1999-03-24'
GROUP BY i_item_id, i_item_desc, i_category, i_class, i_current_price ORDER BY i_category, i_class, i_item_id, i_item_desc, i_current_price;
