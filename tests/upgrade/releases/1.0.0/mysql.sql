SET NAMES utf8mb4;
SET foreign_key_checks = 0;
CREATE TABLE `accounts` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT COMMENT 'its orders have the buyer account:<id>',
  `phone` varchar(16) NOT NULL,
  `password_version` int(11) NOT NULL DEFAULT 1 COMMENT 'grows when the password changes',
  `password_hash` varchar(128) NOT NULL COMMENT 'Argon2id; MD5 from an import until first use',
  `user_salt` varchar(64) NOT NULL COMMENT 'of an MD5 hash, else empty',
  `salting` varchar(8) NOT NULL COMMENT 'none, or as imported: picked, prefix or suffix',
  `fixed_salt` varchar(64) NOT NULL COMMENT 'of the inner hash that old pages send',
  `created_at_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_account_per_phone` (`phone`)
) ENGINE=InnoDB AUTO_INCREMENT=4129629957108161 DEFAULT CHARSET=ascii COLLATE=ascii_bin;
INSERT INTO `accounts` VALUES
(3868066933866289,'+8619900000014',1,'$argon2id$v=19$m=65536,t=2,p=1$FWJQHjg9UImzgDHTLxvhKg$uKjIUmBAwUVOrO1pGHvnKg80T2JjVI04Wt6oUAPLE/k','','picked','1a2b3c4d',1798211451678),
(4105035633839987,'+8619900000012',1,'$argon2id$v=19$m=65536,t=2,p=1$6IgOEqIe29PdRFynfjPMuQ$A+fm/e0BGH1+Ww+fFIPQj5jTNDGMAvt6Cc0IqP6SitA','','none','',1798211451671),
(4129629957108160,'+8619900000013',1,'7a95931d8cc48d33a167e6df30e416b0','s\'310000','picked','1a2b3c4d',1798211451678);
CREATE TABLE `audit` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `at_ms` bigint(20) NOT NULL,
  `actor` varchar(255) NOT NULL,
  `action` varchar(16) NOT NULL,
  `event_id` bigint(20) NOT NULL COMMENT '0 for none',
  `detail` mediumtext NOT NULL COMMENT 'a JSON object',
  PRIMARY KEY (`id`),
  KEY `by_event` (`event_id`)
) ENGINE=InnoDB AUTO_INCREMENT=43 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `audit` VALUES
(1,1798211450054,'admin','setevent',1,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"batch\":{\"from\":100,\"to\":20},\"stock\":{\"from\":0,\"to\":6},\"cid\":{\"from\":\"\",\"to\":\"spring\"},\"desc\":{\"from\":\"\",\"to\":\"Tea 茶 🍵\"},\"image\":{\"from\":\"\",\"to\":\"/tea.png\"}}'),
(2,1798211450749,'admin','cancel',1,'{\"order\":\"4ee21da13c4eb110b9ac296803ab8a3f\"}'),
(3,1798211450768,'admin','setevent',1,'{\"stock\":{\"from\":6,\"to\":5}}'),
(4,1798211450925,'admin','setevent',2,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000}}'),
(5,1798211450964,'admin','import',2,'{\"stock\":{\"from\":0,\"to\":7}}'),
(6,1798211451086,'admin','goods',0,'{\"name\":{\"from\":\"\",\"to\":\"Teapot 茶壶\"},\"price\":{\"from\":0,\"to\":12000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"desc\":{\"from\":\"\",\"to\":\"Clay\"},\"image\":{\"from\":\"\",\"to\":\"/pot.png\"},\"goods\":1}'),
(7,1798211451093,'admin','setevent',3,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":6},\"goods\":{\"from\":0,\"to\":1},\"price\":{\"from\":0,\"to\":990},\"payWithin\":{\"from\":900000,\"to\":2592000000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"}}'),
(8,1798211451221,'admin','paid',3,'{\"order\":\"aae71aa7a5b396d2ee664f8e6f64d541\"}'),
(9,1798211451232,'admin','ship',3,'{\"order\":\"aae71aa7a5b396d2ee664f8e6f64d541\"}'),
(10,1798211451285,'admin','pause',3,'{\"paused\":{\"from\":0,\"to\":1}}'),
(11,1798211451331,'admin','resume',3,'{\"paused\":{\"from\":1,\"to\":0}}'),
(12,1798211451679,'admin','import_accounts',0,'{\"added\":2,\"known\":0}'),
(13,1798211451785,'admin','setevent',4,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"buyer\":{\"from\":\"phone\",\"to\":\"account\"}}'),
(14,1798211452124,'admin','setevent',5,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(15,1798211452191,'admin','setevent',6,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(16,1798211452312,'admin','setevent',7,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(17,1798211452444,'admin','pause',5,'{\"paused\":{\"from\":0,\"to\":1}}'),
(18,1798211452540,'admin','setevent',6,'{\"duration\":{\"from\":8835955200000,\"to\":3600000}}'),
(19,1798211452653,'admin','pause',7,'{\"paused\":{\"from\":0,\"to\":1}}'),
(20,1798211452659,'admin','close',7,'{\"closed\":{\"from\":0,\"to\":1}}'),
(21,1798211452771,'admin','erase',0,'{\"orders\":1}'),
(22,1798211452783,'admin','setevent',8,'{\"effectOn\":{\"from\":0,\"to\":10413792000000},\"duration\":{\"from\":0,\"to\":3600000},\"stock\":{\"from\":0,\"to\":1},\"reveal\":{\"from\":\"reply\",\"to\":\"sms\"},\"guard\":{\"from\":\"none\",\"to\":\"captcha\"}}'),
(23,1798211452872,'admin','resend',2,'{\"order\":\"9a8a1432a5901b4be20d4e4722b314e6\"}'),
(24,1798211453071,'admin','setevent',99,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(25,1798211454025,'admin','export',1,'{\"file\":\"orders.jsonl\"}'),
(26,1798211454033,'admin','export',1,'{\"file\":\"unused.jsonl\"}'),
(27,1798211454055,'admin','export',2,'{\"file\":\"orders.jsonl\"}'),
(28,1798211454069,'admin','export',2,'{\"file\":\"unused.jsonl\"}'),
(29,1798211454088,'admin','export',3,'{\"file\":\"orders.jsonl\"}'),
(30,1798211454102,'admin','export',3,'{\"file\":\"unused.jsonl\"}'),
(31,1798211454116,'admin','export',4,'{\"file\":\"orders.jsonl\"}'),
(32,1798211454127,'admin','export',4,'{\"file\":\"unused.jsonl\"}'),
(33,1798211454148,'admin','export',5,'{\"file\":\"orders.jsonl\"}'),
(34,1798211454162,'admin','export',5,'{\"file\":\"unused.jsonl\"}'),
(35,1798211454187,'admin','export',6,'{\"file\":\"orders.jsonl\"}'),
(36,1798211454204,'admin','export',6,'{\"file\":\"unused.jsonl\"}'),
(37,1798211454224,'admin','export',7,'{\"file\":\"orders.jsonl\"}'),
(38,1798211454241,'admin','export',7,'{\"file\":\"unused.jsonl\"}'),
(39,1798211454260,'admin','export',8,'{\"file\":\"orders.jsonl\"}'),
(40,1798211454265,'admin','export',8,'{\"file\":\"unused.jsonl\"}'),
(41,1798211454477,'admin','export',2,'{\"file\":\"orders.csv\"}'),
(42,1798211454484,'admin','export',2,'{\"file\":\"unused.csv\"}');
CREATE TABLE `channels` (
  `name` varchar(8) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `channels` VALUES
('sms'),
('webhook');
CREATE TABLE `events` (
  `id` bigint(20) NOT NULL,
  `version` bigint(20) NOT NULL COMMENT 'grows with every change; Redis notes the one it copied',
  `effect_on_ms` bigint(20) NOT NULL,
  `duration_ms` bigint(20) NOT NULL,
  `batch` int(11) NOT NULL,
  `stock` int(11) NOT NULL COMMENT 'the number of its serials',
  `last_sequence` bigint(20) NOT NULL COMMENT 'numbers the additions and withdrawals of units',
  `paused` tinyint(1) NOT NULL,
  `closed` tinyint(1) NOT NULL,
  `salt` char(36) NOT NULL,
  `cid` varchar(64) NOT NULL,
  `description` varchar(4096) NOT NULL,
  `image` varchar(1024) NOT NULL,
  `reveal_by_sms` tinyint(1) NOT NULL DEFAULT 0,
  `goods_id` bigint(20) NOT NULL DEFAULT 0 COMMENT '0 for none',
  `price` bigint(20) NOT NULL DEFAULT 0 COMMENT 'in minor units; 0 for a free coupon',
  `currency` varchar(3) NOT NULL DEFAULT '',
  `pay_within_ms` bigint(20) NOT NULL DEFAULT 900000,
  `buyer_kind` tinyint(4) NOT NULL DEFAULT 0 COMMENT '0 phone, 1 account, 2 apache',
  `guard` tinyint(4) NOT NULL DEFAULT 0 COMMENT '0 none, 1 path, 2 captcha',
  `secret` varchar(32) NOT NULL DEFAULT '' COMMENT 'signs the hidden paths',
  PRIMARY KEY (`id`),
  KEY `open_events` (`closed`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `events` VALUES
(1,2,1577836800000,8835955200000,20,5,7,0,0,'3B4CE526-73F4-41FE-B680-AAB9A9CD25FA','spring','Tea 茶 🍵','/tea.png',0,0,0,'',900000,0,0,''),
(2,2,1577836800000,8835955200000,100,7,7,0,0,'A24B6D94-65D0-4B6F-93E4-0617EF1BC44C','','','',0,0,0,'',900000,0,0,''),
(3,4,1577836800000,8835955200000,100,6,6,0,0,'BE07A21E-E7E0-4665-9B45-3A0B94E59676','','','',0,1,990,'CNY',2592000000,0,0,''),
(4,1,1577836800000,8835955200000,100,2,2,0,0,'51429958-810F-45B0-A58E-B453A8180B4D','','','',0,0,0,'',900000,1,0,''),
(5,3,1577836800000,8835955200000,100,2,2,1,0,'A77D0234-B0B7-468F-9D52-E7248BD496E0','','','',0,0,0,'',900000,0,0,''),
(6,2,1577836800000,3600000,100,2,2,0,0,'FC9BC731-6BA1-4922-BEEF-BC3B13541DC7','','','',0,0,0,'',900000,0,0,''),
(7,3,1577836800000,8835955200000,100,3,3,1,1,'C508D3EB-2775-4443-8A40-4E4C3C047C3F','','','',0,0,0,'',900000,0,0,''),
(8,1,10413792000000,3600000,100,1,1,0,0,'56C708A9-10A2-4288-A51D-39A9EBFFCFAD','','','',1,0,0,'',900000,0,2,'42f65c6df0ce02f25df920cb52d0e577'),
(99,1,1577836800000,8835955200000,100,3,3,0,0,'43586401-1668-4E06-B5D6-42D2F578C9C0','','','',0,0,0,'',900000,0,0,'');
CREATE TABLE `fences` (
  `event_id` bigint(20) NOT NULL,
  `generation` bigint(20) NOT NULL,
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `fences` VALUES
(1,1583320846187672),
(2,703438509114890),
(3,4039858839126954),
(4,1115276098237918),
(5,3541957516196546),
(6,2276346575078706),
(7,0),
(8,4428965736357211),
(99,1908391932048359);
CREATE TABLE `goods` (
  `id` bigint(20) NOT NULL,
  `version` bigint(20) NOT NULL COMMENT 'grows with each change, so nodes watch the sum',
  `name` varchar(255) NOT NULL,
  `price` bigint(20) NOT NULL COMMENT 'the list price, in minor units',
  `currency` varchar(3) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL,
  `description` text NOT NULL,
  `image` varchar(1024) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `goods` VALUES
(1,1,'Teapot 茶壶',12000,'CNY','Clay','/pot.png');
CREATE TABLE `messages` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `channel` varchar(8) NOT NULL COMMENT 'sms or webhook',
  `claim_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `order_version` int(11) DEFAULT NULL COMMENT 'the change that it tells of; NULL if somebody asked for it',
  `order_state` varchar(16) NOT NULL,
  `created_at_ms` bigint(20) NOT NULL,
  `state` varchar(8) NOT NULL DEFAULT 'pending' COMMENT 'or sent, failed, dropped',
  `due_at_ms` bigint(20) NOT NULL DEFAULT 0,
  `attempts` int(11) NOT NULL DEFAULT 0,
  `last_error` varchar(255) NOT NULL DEFAULT '',
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_per_change` (`claim_id`,`channel`,`order_version`),
  KEY `to_send` (`state`,`channel`,`due_at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=30 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `messages` VALUES
(1,'webhook','06cea2ac4c2b9d0f1a082bc0fdeb09c0',1,'won',1798211450731,'sent',1798211450780,1,''),
(2,'webhook','4ee21da13c4eb110b9ac296803ab8a3f',1,'won',1798211450738,'sent',1798211450780,1,''),
(3,'webhook','4ee21da13c4eb110b9ac296803ab8a3f',2,'cancelled',1798211450748,'sent',1798211450781,1,''),
(4,'webhook','f1d656e3ce92694c111af63d19924b58',1,'won',1798211451071,'sent',1798211451297,1,''),
(5,'webhook','4214fb693aa25a2db6be2b2f66ef6bce',1,'won',1798211451076,'sent',1798211451297,1,''),
(6,'webhook','9a8a1432a5901b4be20d4e4722b314e6',1,'won',1798211451080,'sent',1798211451297,1,''),
(7,'webhook','1455888d5ce2ab96e455eb0da4ac5304',1,'unpaid',1798211451186,'sent',1798211451298,1,''),
(8,'webhook','d2ffc504657ee9170fd0e8757a9765bf',1,'unpaid',1798211451189,'sent',1798211451302,1,''),
(9,'webhook','aae71aa7a5b396d2ee664f8e6f64d541',1,'unpaid',1798211451195,'sent',1798211451302,1,''),
(10,'webhook','c2ec686fa12886ad40c57c685feda6f6',1,'unpaid',1798211451200,'sent',1798211451302,1,''),
(11,'webhook','fd8c6d1e7b837c6f7269c4951bcbaf30',1,'unpaid',1798211451204,'sent',1798211451302,1,''),
(12,'webhook','eb7b31df47cd2a13a19abb60f478fc57',1,'unpaid',1798211451207,'sent',1798211451302,1,''),
(13,'webhook','d2ffc504657ee9170fd0e8757a9765bf',2,'paid',1798211451212,'sent',1798211451302,1,''),
(14,'webhook','aae71aa7a5b396d2ee664f8e6f64d541',2,'paid',1798211451221,'sent',1798211451302,1,''),
(15,'webhook','aae71aa7a5b396d2ee664f8e6f64d541',3,'shipped',1798211451232,'sent',1798211451302,1,''),
(16,'webhook','eb7b31df47cd2a13a19abb60f478fc57',2,'cancelled',1798211451238,'sent',1798211451302,1,''),
(17,'webhook','c2ec686fa12886ad40c57c685feda6f6',2,'expired',1798211451264,'sent',1798211451302,1,''),
(18,'webhook','fd8c6d1e7b837c6f7269c4951bcbaf30',2,'expired',1798211451265,'sent',1798211451302,1,''),
(19,'webhook','fd8c6d1e7b837c6f7269c4951bcbaf30',3,'refund_due',1798211451324,'sent',1798211451559,1,''),
(21,'webhook','067fb2baab651fe6512e6b9eb7e65240',1,'won',1798211451866,'sent',1798211452080,1,''),
(22,'sms','',NULL,'',1798211451874,'sent',1798211452038,1,''),
(23,'webhook','f10aceb2848958c15241d1fb57847078',1,'won',1798211452416,'sent',1798211452597,1,''),
(24,'webhook','156ecf8f696b5ff8fea1ee813ab02063',1,'won',1798211452422,'sent',1798211452598,1,''),
(25,'webhook','b2fc2b40e0ce0d96e7602670b762fb55',1,'won',1798211452429,'sent',1798211452598,1,''),
(26,'webhook','9b5c4d06dc3c5aeb6737a49eacf98500',1,'won',1798211452435,'sent',1798211452598,1,''),
(27,'sms','9a8a1432a5901b4be20d4e4722b314e6',NULL,'won',1798211452872,'failed',1798211454051,1,'HTTP status 503'),
(28,'webhook','325d2550a8a3c6830d4a312807c6a16d',1,'won',1798211454520,'pending',1798211457949,2,'HTTP status 503'),
(29,'sms','325d2550a8a3c6830d4a312807c6a16d',NULL,'won',1798211454528,'pending',1798211457702,2,'HTTP status 503');
CREATE TABLE `order_changes` (
  `claim_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `version` int(11) NOT NULL,
  `at_ms` bigint(20) NOT NULL,
  `state` varchar(16) NOT NULL,
  `actor` varchar(255) NOT NULL,
  `reason` varchar(1024) NOT NULL,
  `uncopied` tinyint(1) DEFAULT NULL COMMENT 'true until Redis has this version, then NULL',
  PRIMARY KEY (`claim_id`,`version`),
  KEY `to_copy` (`uncopied`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `order_changes` VALUES
('4ee21da13c4eb110b9ac296803ab8a3f',2,1798211450748,'cancelled','admin','Staff 员工',NULL),
('aae71aa7a5b396d2ee664f8e6f64d541',2,1798211451221,'paid','admin','',NULL),
('aae71aa7a5b396d2ee664f8e6f64d541',3,1798211451232,'shipped','admin','',NULL),
('c2ec686fa12886ad40c57c685feda6f6',2,1798211451264,'expired','reconciler','',NULL),
('d2ffc504657ee9170fd0e8757a9765bf',2,1798211451212,'paid','payment service','',NULL),
('eb7b31df47cd2a13a19abb60f478fc57',2,1798211451238,'cancelled','buyer','',NULL),
('fd8c6d1e7b837c6f7269c4951bcbaf30',2,1798211451265,'expired','reconciler','',NULL),
('fd8c6d1e7b837c6f7269c4951bcbaf30',3,1798211451319,'refund_due','payment service','',NULL);
CREATE TABLE `orders` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `claim_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'order in the API',
  `event_id` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  `buyer` varbinary(160) NOT NULL,
  `phone` varchar(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `owner` varchar(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'a hash of the token that may see the code',
  `state` varchar(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `version` int(11) NOT NULL,
  `held_code` varbinary(256) DEFAULT NULL,
  `live` tinyint(1) DEFAULT NULL,
  `claimed_at_ms` bigint(20) NOT NULL,
  `price` bigint(20) NOT NULL DEFAULT 0 COMMENT 'as it was when the order was won',
  `currency` varchar(3) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL DEFAULT '',
  `pay_by_ms` bigint(20) NOT NULL DEFAULT 0,
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_order_per_claim` (`claim_id`),
  UNIQUE KEY `one_order_per_unit` (`event_id`,`held_code`),
  UNIQUE KEY `one_order_per_buyer` (`buyer`,`event_id`,`live`),
  KEY `by_state` (`event_id`,`state`),
  KEY `by_owner` (`owner`),
  CONSTRAINT `order_holds_unit` FOREIGN KEY (`event_id`, `held_code`) REFERENCES `serials` (`event_id`, `code`)
) ENGINE=InnoDB AUTO_INCREMENT=23 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `orders` VALUES
(1,'06cea2ac4c2b9d0f1a082bc0fdeb09c0',1,'4ABE4022-28CE','+8619900000001','+8619900000001','urQkGu6nAqzDo5bO','won',1,'4ABE4022-28CE',1,1798211450729,0,'',0),
(2,'4ee21da13c4eb110b9ac296803ab8a3f',1,'39B30A83-9836','+8619900000002','+8619900000002','xb-x8nxXFxZ1uYqB','cancelled',2,'39B30A83-9836',NULL,1798211450736,0,'',0),
(3,'23663fe6e0e76884c02fd09cda6d91aa',1,'DBB2CDAA-B15A','+8619900000003','+8619900000003','wluXzZ0e7t12_rb0','refused',1,NULL,NULL,1798211450853,0,'',0),
(4,'4d2b98b12d03e7702d542c5fd966cb3e',1,'DBB2CDAA-B15A','+8619900000003','+8619900000003','wluXzZ0e7t12_rb0','refused',1,NULL,NULL,1798211450857,0,'',0),
(5,'485e598cf41f3025df903e5d393fa2ac',1,'DBB2CDAA-B15A','+8619900000003','+8619900000003','wluXzZ0e7t12_rb0','refused',1,NULL,NULL,1798211450860,0,'',0),
(6,'b2e227190caad14bc9992ca8bd557cee',1,'DBB2CDAA-B15A','+8619900000003','+8619900000003','wluXzZ0e7t12_rb0','refused',1,NULL,NULL,1798211450864,0,'',0),
(7,'f1d656e3ce92694c111af63d19924b58',2,'k7a','+8619900000001','+8619900000001','urQkGu6nAqzDo5bO','won',1,'k7a',1,1798211451070,0,'',0),
(8,'4214fb693aa25a2db6be2b2f66ef6bce',2,'K7A','+8619900000004','+8619900000004','YUugGadebs6CFY_Y','won',1,'K7A',1,1798211451075,0,'',0),
(9,'9a8a1432a5901b4be20d4e4722b314e6',2,'茶-🍵','+8619900000005','+8619900000005','vwLLxvQJ4UeXID8o','won',1,'茶-🍵',1,1798211451079,0,'',0),
(10,'1455888d5ce2ab96e455eb0da4ac5304',3,'2F5B5787-CFF8','+8619900000006','+8619900000006','1QeWDQSwB-LbjScL','unpaid',1,'2F5B5787-CFF8',1,1798211451185,990,'CNY',10413792000000),
(11,'d2ffc504657ee9170fd0e8757a9765bf',3,'35B89E9F-0C00','+8619900000007','+8619900000007','uFG0FkibaRSSwDt1','paid',2,'35B89E9F-0C00',1,1798211451188,990,'CNY',1800803451189),
(12,'aae71aa7a5b396d2ee664f8e6f64d541',3,'23DD6069-EC28','+8619900000008','+8619900000008','d0q36yErWYVCqpCL','shipped',3,'23DD6069-EC28',1,1798211451191,990,'CNY',1800803451195),
(13,'c2ec686fa12886ad40c57c685feda6f6',3,'923BF872-6BEC','+8619900000009','+8619900000009','3knTX8dvi5icespC','expired',2,NULL,NULL,1798211451199,990,'CNY',1),
(14,'fd8c6d1e7b837c6f7269c4951bcbaf30',3,'081C2F79-F525','+8619900000010','+8619900000010','ecGulhioGUSCBVZb','refund_due',3,NULL,NULL,1798211451203,990,'CNY',1),
(15,'eb7b31df47cd2a13a19abb60f478fc57',3,'7723C418-EA56','+8619900000011','+8619900000011','VaqQ8qJZcNPwDog9','cancelled',2,NULL,NULL,1798211451206,990,'CNY',1800803451207),
(16,'067fb2baab651fe6512e6b9eb7e65240',4,'9382D3DD-D06B','account:4105035633839987','+8619900000012','YdgTFvfG_1eJ7lb-','won',1,'9382D3DD-D06B',1,1798211451865,0,'',0),
(17,'f10aceb2848958c15241d1fb57847078',5,'32E17E96-BC48','+8619900000001','+8619900000001','urQkGu6nAqzDo5bO','won',1,'32E17E96-BC48',1,1798211452412,0,'',0),
(18,'156ecf8f696b5ff8fea1ee813ab02063',6,'5E4451F2-D04D','+8619900000001','+8619900000001','urQkGu6nAqzDo5bO','won',1,'5E4451F2-D04D',1,1798211452419,0,'',0),
(19,'b2fc2b40e0ce0d96e7602670b762fb55',7,'E261A753-0825','+8619900000001','+8619900000001','urQkGu6nAqzDo5bO','won',1,'E261A753-0825',1,1798211452425,0,'',0),
(20,'9b5c4d06dc3c5aeb6737a49eacf98500',7,'FE914A71-19AB','9b5c4d06dc3c5aeb6737a49eacf98500','','','won',1,'FE914A71-19AB',1,1798211452433,0,'',0),
(21,'325d2550a8a3c6830d4a312807c6a16d',99,'530FE365-F2FD','+8619900000017','+8619900000017','aDQppr_i_REpDa2N','won',1,'530FE365-F2FD',1,1798211454514,0,'',0);
CREATE TABLE `payments` (
  `id` varbinary(255) NOT NULL COMMENT 'as the payment service names it',
  `claim_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'the order it named',
  `amount` bigint(20) NOT NULL,
  `currency` varchar(3) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL,
  `at_ms` bigint(20) NOT NULL,
  `state` varchar(16) NOT NULL COMMENT 'applied, refund_due, or late while it seeks a unit',
  `applied_to` char(32) CHARACTER SET ascii COLLATE ascii_bin DEFAULT NULL COMMENT 'the order that it paid',
  PRIMARY KEY (`id`),
  KEY `by_order` (`claim_id`),
  KEY `by_state` (`state`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `payments` VALUES
('manual:aae71aa7a5b396d2ee664f8e6f64d541','aae71aa7a5b396d2ee664f8e6f64d541',990,'CNY',1798211451222,'applied','aae71aa7a5b396d2ee664f8e6f64d541'),
('pay-d2ffc504657ee9170fd0e8757a9765bf','d2ffc504657ee9170fd0e8757a9765bf',990,'CNY',1798211451213,'applied','d2ffc504657ee9170fd0e8757a9765bf'),
('pay-fd8c6d1e7b837c6f7269c4951bcbaf30','fd8c6d1e7b837c6f7269c4951bcbaf30',990,'CNY',1798211451319,'refund_due',NULL);
CREATE TABLE `reconciler_runs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `started_at_ms` bigint(20) NOT NULL,
  `finished_at_ms` bigint(20) DEFAULT NULL COMMENT 'NULL while it runs, and if it was killed',
  `exit_status` tinyint(4) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `by_start` (`started_at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `reconciler_runs` VALUES
(1,1798211450896,1798211450913,0),
(2,1798211451250,1798211451276,0),
(3,1798211451449,1798211451478,0);
CREATE TABLE `reconciliations` (
  `event_id` bigint(20) NOT NULL,
  `at_ms` bigint(20) NOT NULL,
  `full_due_at_ms` bigint(20) NOT NULL COMMENT 'when every unit is next compared',
  `was_full` tinyint(1) NOT NULL,
  `redis_count` int(11) NOT NULL,
  `db_count` int(11) NOT NULL,
  `completed` int(11) NOT NULL,
  `refunded` int(11) NOT NULL,
  `restored` int(11) NOT NULL,
  `conflicts` int(11) NOT NULL,
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `reconciliations` VALUES
(1,1798211451460,1798215051460,1,2,2,0,0,0,0),
(2,1798211451465,1798215051465,1,3,3,0,0,0,0),
(3,1798211451474,1798215051474,1,0,3,0,0,0,0);
CREATE TABLE `repairs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `event_id` bigint(20) NOT NULL,
  `at_ms` bigint(20) NOT NULL,
  `action` varchar(16) NOT NULL COMMENT 'completed, refunded, restored, conflict or rebuilt',
  `code` varbinary(256) NOT NULL COMMENT 'empty where the row is not about one unit',
  `detail` varchar(255) NOT NULL COMMENT 'the order that Redis had, or why it was rebuilt',
  PRIMARY KEY (`id`),
  KEY `by_event` (`event_id`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `repairs` VALUES
(1,1,1798211450907,'refunded','DBB2CDAA-B15A',''),
(2,3,1798211451468,'rebuilt','','its free and counted units do not add up to its stock');
CREATE TABLE `schema_migrations` (
  `version` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_migrations` VALUES
(1,'001_sales.sql','2026-12-25 15:10:49'),
(2,'002_reconciler.sql','2026-12-25 15:10:49'),
(3,'003_operations.sql','2026-12-25 15:10:49'),
(4,'004_paid_orders.sql','2026-12-25 15:10:49'),
(5,'005_accounts.sql','2026-12-25 15:10:49'),
(6,'006_goods.sql','2026-12-25 15:10:49');
CREATE TABLE `serials` (
  `event_id` bigint(20) NOT NULL,
  `sequence` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  `score` bigint(20) NOT NULL COMMENT 'in sn:<eid>; the lowest free unit is sold first',
  PRIMARY KEY (`event_id`,`sequence`),
  UNIQUE KEY `one_unit_per_code` (`event_id`,`code`),
  CONSTRAINT `serial_of_event` FOREIGN KEY (`event_id`) REFERENCES `events` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `serials` VALUES
(1,1,'4ABE4022-28CE',1),
(1,2,'39B30A83-9836',2),
(1,3,'DBB2CDAA-B15A',3),
(1,4,'B0D316FD-E866',4),
(1,5,'66877298-FD76',5),
(2,1,'k7a',1),
(2,2,'K7A',2),
(2,3,'茶-🍵',3),
(2,4,'004417',4),
(2,5,'it\'s a\\b',5),
(2,6,'É-1',6),
(2,7,'é-1',7),
(3,1,'2F5B5787-CFF8',1),
(3,2,'35B89E9F-0C00',2),
(3,3,'23DD6069-EC28',3),
(3,4,'923BF872-6BEC',4),
(3,5,'081C2F79-F525',5),
(3,6,'7723C418-EA56',6),
(4,1,'9382D3DD-D06B',1),
(4,2,'AC44FA49-3E67',2),
(5,1,'32E17E96-BC48',1),
(5,2,'FECB8F06-667D',2),
(6,1,'5E4451F2-D04D',1),
(6,2,'BF1A63B5-3B0A',2),
(7,1,'E261A753-0825',1),
(7,2,'FE914A71-19AB',2),
(7,3,'30DF47F0-3B1A',3),
(8,1,'D7307364-E464',1),
(99,1,'530FE365-F2FD',1),
(99,2,'90586B8C-3149',2),
(99,3,'7DE837E1-A568',3);
CREATE TABLE `verifications` (
  `phone` varchar(16) NOT NULL,
  `code` char(6) NOT NULL,
  `attempts_left` int(11) NOT NULL,
  `expires_at_ms` bigint(20) NOT NULL,
  `message_id` bigint(20) NOT NULL,
  PRIMARY KEY (`phone`),
  KEY `by_message` (`message_id`),
  KEY `by_expiry` (`expires_at_ms`)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;
INSERT INTO `verifications` VALUES
('+8619900000015','955174',5,10413792000000,22);
CREATE TABLE `withdrawn_serials` (
  `event_id` bigint(20) NOT NULL,
  `sequence` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  PRIMARY KEY (`event_id`,`sequence`),
  KEY `by_code` (`event_id`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `withdrawn_serials` VALUES
(1,7,'F41F8555-8AAD');
