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
  `is_verified` tinyint(1) NOT NULL DEFAULT 0 COMMENT 'its holder has shown a texted code',
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_account_per_phone` (`phone`)
) ENGINE=InnoDB AUTO_INCREMENT=4223073747762825 DEFAULT CHARSET=ascii COLLATE=ascii_bin;
INSERT INTO `accounts` VALUES
(130701362673636,'+8619900000012',1,'$argon2id$v=19$m=65536,t=2,p=1$HBazVxGKabxV6nYDbBtVLg$GzzKXM5vXWyh4JdJje5aOOyvNg15zUSPZc2hhb+Mp0o','','none','',1798284582089,1),
(2512316741882983,'+8619900000013',1,'7a95931d8cc48d33a167e6df30e416b0','s\'310000','picked','1a2b3c4d',1798284582095,0),
(4223073747762824,'+8619900000014',1,'$argon2id$v=19$m=65536,t=2,p=1$Fhh/+4n4LXvkwaDF3L2B8g$riY+V+m+BN3hVxhxZSjr7GYN7xdzFXS1B6GNnfWzLuY','','picked','1a2b3c4d',1798284582095,0);
CREATE TABLE `audit` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `at_ms` bigint(20) NOT NULL,
  `actor` varchar(255) NOT NULL,
  `action` varchar(16) NOT NULL,
  `event_id` bigint(20) NOT NULL COMMENT '0 for none',
  `detail` mediumtext NOT NULL COMMENT 'a JSON object',
  PRIMARY KEY (`id`),
  KEY `by_event` (`event_id`)
) ENGINE=InnoDB AUTO_INCREMENT=69 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `audit` VALUES
(1,1798284580148,'admin','setevent',1,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"batch\":{\"from\":100,\"to\":20},\"stock\":{\"from\":0,\"to\":6},\"desc\":{\"from\":\"\",\"to\":\"Tea 茶 🍵\"},\"image\":{\"from\":\"\",\"to\":\"/tea.png\"},\"cid\":{\"from\":\"\",\"to\":\"spring\"}}'),
(2,1798284580971,'admin','cancel',1,'{\"order\":\"3036fbcbeb2cb997e6cbc72cdeb5628e\"}'),
(3,1798284580988,'admin','setevent',1,'{\"stock\":{\"from\":6,\"to\":5}}'),
(4,1798284581150,'admin','setevent',2,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000}}'),
(5,1798284581186,'admin','import',2,'{\"stock\":{\"from\":0,\"to\":7}}'),
(6,1798284581316,'admin','goods',0,'{\"name\":{\"from\":\"\",\"to\":\"Teapot 茶壶\"},\"price\":{\"from\":0,\"to\":12000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"desc\":{\"from\":\"\",\"to\":\"Clay\"},\"image\":{\"from\":\"\",\"to\":\"/pot.png\"},\"goods\":1}'),
(7,1798284581327,'admin','setevent',3,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":6},\"goods\":{\"from\":0,\"to\":1},\"price\":{\"from\":0,\"to\":990},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"payWithin\":{\"from\":900000,\"to\":2592000000}}'),
(8,1798284581436,'admin','goods',0,'{\"name\":{\"from\":\"Teapot 茶壶\",\"to\":\"Clay teapot 紫砂壶\"},\"goods\":1}'),
(9,1798284581447,'admin','paid',3,'{\"order\":\"56bb7e2a20d3b3c27fa1ef3f8e943d1f\"}'),
(10,1798284581455,'admin','ship',3,'{\"order\":\"56bb7e2a20d3b3c27fa1ef3f8e943d1f\"}'),
(11,1798284581527,'admin','pause',3,'{\"paused\":{\"from\":0,\"to\":1}}'),
(12,1798284581640,'admin','resume',3,'{\"paused\":{\"from\":1,\"to\":0}}'),
(13,1798284582095,'admin','import_accounts',0,'{\"added\":2,\"known\":0}'),
(14,1798284582203,'admin','setevent',4,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"buyer\":{\"from\":\"phone\",\"to\":\"account\"}}'),
(15,1798284582438,'admin','setevent',5,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(16,1798284582486,'admin','setevent',6,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(17,1798284582596,'admin','setevent',7,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(18,1798284582733,'admin','pause',5,'{\"paused\":{\"from\":0,\"to\":1}}'),
(19,1798284582830,'admin','setevent',6,'{\"duration\":{\"from\":8835955200000,\"to\":3600000}}'),
(20,1798284582958,'admin','pause',7,'{\"paused\":{\"from\":0,\"to\":1}}'),
(21,1798284583047,'admin','close',7,'{\"closed\":{\"from\":0,\"to\":1}}'),
(22,1798284583178,'admin','erase',0,'{\"orders\":1}'),
(23,1798284583186,'admin','setevent',8,'{\"effectOn\":{\"from\":0,\"to\":10413792000000},\"duration\":{\"from\":0,\"to\":3600000},\"stock\":{\"from\":0,\"to\":1},\"reveal\":{\"from\":\"reply\",\"to\":\"sms\"},\"guard\":{\"from\":\"none\",\"to\":\"captcha\"}}'),
(24,1798284583278,'admin','setevent',9,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":1},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"waitlist\":{\"from\":0,\"to\":1}}'),
(25,1798284583391,'admin','setevent',10,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":1},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"waitlist\":{\"from\":0,\"to\":1}}'),
(26,1798284583535,'admin','setevent',9,'{\"stock\":{\"from\":1,\"to\":2}}'),
(27,1798284583645,'admin','pause',10,'{\"paused\":{\"from\":0,\"to\":1}}'),
(28,1798284583724,'admin','close',10,'{\"closed\":{\"from\":0,\"to\":1}}'),
(29,1798284583843,'admin','setevent',11,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":1},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"mode\":{\"from\":\"first\",\"to\":\"draw\"},\"drawOn\":{\"from\":0,\"to\":10413788400000},\"waitlist\":{\"from\":0,\"to\":1}}'),
(30,1798284583960,'admin','setevent',12,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":1},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"mode\":{\"from\":\"first\",\"to\":\"draw\"},\"drawOn\":{\"from\":0,\"to\":10413788400000},\"waitlist\":{\"from\":0,\"to\":1}}'),
(31,1798284584474,'admin','setevent',13,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"group\":{\"from\":\"\",\"to\":\"shirts\"},\"label\":{\"from\":\"\",\"to\":\"S\"}}'),
(32,1798284584527,'admin','setevent',14,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"group\":{\"from\":\"\",\"to\":\"shirts\"},\"label\":{\"from\":\"\",\"to\":\"L 大\"}}'),
(33,1798284584647,'admin','setevent',15,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"ship\":{\"from\":0,\"to\":1}}'),
(34,1798284584771,'admin','ship',15,'{\"order\":\"f80705fcebe2f9d396d21bcfabdfb7cd\"}'),
(35,1798284584781,'admin','resend',2,'{\"order\":\"555f45ad440f620b1527e4cbb7c9be1c\"}'),
(36,1798284584898,'admin','setevent',99,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(37,1798284585467,'admin','export',1,'{\"file\":\"orders.jsonl\"}'),
(38,1798284585476,'admin','export',1,'{\"file\":\"unused.jsonl\"}'),
(39,1798284585488,'admin','export',2,'{\"file\":\"orders.jsonl\"}'),
(40,1798284585499,'admin','export',2,'{\"file\":\"unused.jsonl\"}'),
(41,1798284585511,'admin','export',3,'{\"file\":\"orders.jsonl\"}'),
(42,1798284585520,'admin','export',3,'{\"file\":\"unused.jsonl\"}'),
(43,1798284585532,'admin','export',4,'{\"file\":\"orders.jsonl\"}'),
(44,1798284585538,'admin','export',4,'{\"file\":\"unused.jsonl\"}'),
(45,1798284585550,'admin','export',5,'{\"file\":\"orders.jsonl\"}'),
(46,1798284585559,'admin','export',5,'{\"file\":\"unused.jsonl\"}'),
(47,1798284585570,'admin','export',6,'{\"file\":\"orders.jsonl\"}'),
(48,1798284585577,'admin','export',6,'{\"file\":\"unused.jsonl\"}'),
(49,1798284585589,'admin','export',7,'{\"file\":\"orders.jsonl\"}'),
(50,1798284585596,'admin','export',7,'{\"file\":\"unused.jsonl\"}'),
(51,1798284585607,'admin','export',8,'{\"file\":\"orders.jsonl\"}'),
(52,1798284585612,'admin','export',8,'{\"file\":\"unused.jsonl\"}'),
(53,1798284585623,'admin','export',9,'{\"file\":\"orders.jsonl\"}'),
(54,1798284585631,'admin','export',9,'{\"file\":\"unused.jsonl\"}'),
(55,1798284585642,'admin','export',10,'{\"file\":\"orders.jsonl\"}'),
(56,1798284585649,'admin','export',10,'{\"file\":\"unused.jsonl\"}'),
(57,1798284585660,'admin','export',11,'{\"file\":\"orders.jsonl\"}'),
(58,1798284585667,'admin','export',11,'{\"file\":\"unused.jsonl\"}'),
(59,1798284585682,'admin','export',12,'{\"file\":\"orders.jsonl\"}'),
(60,1798284585690,'admin','export',12,'{\"file\":\"unused.jsonl\"}'),
(61,1798284585703,'admin','export',13,'{\"file\":\"orders.jsonl\"}'),
(62,1798284585712,'admin','export',13,'{\"file\":\"unused.jsonl\"}'),
(63,1798284585723,'admin','export',14,'{\"file\":\"orders.jsonl\"}'),
(64,1798284585729,'admin','export',14,'{\"file\":\"unused.jsonl\"}'),
(65,1798284585741,'admin','export',15,'{\"file\":\"orders.jsonl\"}'),
(66,1798284585749,'admin','export',15,'{\"file\":\"unused.jsonl\"}'),
(67,1798284585930,'admin','export',2,'{\"file\":\"orders.csv\"}'),
(68,1798284585938,'admin','export',2,'{\"file\":\"unused.csv\"}');
CREATE TABLE `channels` (
  `name` varchar(8) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `channels` VALUES
('sms'),
('webhook');
CREATE TABLE `draw_pages` (
  `event_id` bigint(20) NOT NULL,
  `page` int(11) NOT NULL,
  `ids` mediumblob NOT NULL,
  PRIMARY KEY (`event_id`,`page`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `draw_pages` VALUES
(11,0,'8510400c5506ac15bcbf9407916b0077\nc110130e0c832999aa4be312e108de17\nee379a3b4f9834800bfd7a18f16bf40a\n');
CREATE TABLE `draws` (
  `event_id` bigint(20) NOT NULL,
  `stage` tinyint(4) NOT NULL DEFAULT 0 COMMENT '0 open, 1 frozen, 2 listed, 3 ranked, 4 served',
  `secret` char(64) NOT NULL COMMENT 'nobody may see it before stage 3',
  `chain` varchar(1024) NOT NULL DEFAULT '' COMMENT 'the beacon, or none',
  `beacon_round` bigint(20) NOT NULL DEFAULT 0,
  `entry_count` int(11) NOT NULL DEFAULT 0,
  `entries_hash` varchar(64) NOT NULL DEFAULT '',
  `beacon` varchar(64) NOT NULL DEFAULT '',
  `signature` varchar(192) NOT NULL DEFAULT '' COMMENT 'of the beacon',
  `seed` varchar(64) NOT NULL DEFAULT '',
  `beacon_genesis_ms` bigint(20) NOT NULL DEFAULT 0,
  `beacon_period_ms` bigint(20) NOT NULL DEFAULT 0,
  `beacon_ask_at_ms` bigint(20) NOT NULL DEFAULT 0 COMMENT 'nobody asks it sooner',
  `beacon_error` varchar(255) NOT NULL DEFAULT '' COMMENT 'the last, once it is late',
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;
INSERT INTO `draws` VALUES
(11,4,'511dd06f580b4828e5f069eb16226a4d53d8ea35fb7f7a7e4678ad238f26ebca','',0,3,'eacdb61053a691e009d973964756476a5c71b6b49fc3d7174a5eb2ac8fef0102','','','b01c714d0e731ada6f1bff7423ebeb692c88d2916992e351018400bb12ec1ea8',0,0,0,''),
(12,0,'20a432e2ce8bf14b260498cd2c45a9d7619f240230a50b215864647578696551','',0,0,'','','','',0,0,0,'');
CREATE TABLE `entries` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `entry_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'as in the API',
  `event_id` bigint(20) NOT NULL,
  `buyer` varbinary(160) NOT NULL,
  `phone` varchar(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `owner` varchar(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `state` varchar(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'waiting, granted, left or lost',
  `version` int(11) NOT NULL,
  `arrival` bigint(20) NOT NULL COMMENT 'orders the line behind the lot; 0 for a place by lot',
  `in_list` tinyint(1) NOT NULL COMMENT 'of its draw; never changes',
  `entered_at_ms` bigint(20) NOT NULL,
  `open_in_group` varbinary(64) DEFAULT NULL,
  `passed_over` tinyint(1) NOT NULL DEFAULT 0 COMMENT 'lost while the line went on',
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_entry_per_buyer` (`buyer`,`event_id`),
  UNIQUE KEY `one_open_entry_per_group` (`open_in_group`,`buyer`),
  KEY `by_event` (`event_id`),
  KEY `by_state` (`event_id`,`state`,`arrival`)
) ENGINE=InnoDB AUTO_INCREMENT=12 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `entries` VALUES
(1,'77a416552ee3910df3b34b1090d2f2aa',9,'+8619900000017','+8619900000017','tERd-hm9RCqc4B96','granted',2,1798284583506135,0,1798284583506,NULL,0),
(2,'57a90b303cd8e5d5ef8328990bf205f6',9,'+8619900000011','+8619900000011','89vEWZnVqnlIPM8z','left',2,1798284583512319,0,1798284583512,NULL,0),
(3,'1fba76b0188d84fafaedad42731aa9e5',9,'+8619900000018','+8619900000018','VpajIz9eRCAJI0u7','waiting',1,1798284583516408,0,1798284583516,NULL,0),
(4,'cd8b551e6105a53916704cbac8ab54f5',9,'+8619900000019','+8619900000019','pYYNolDAKACnCtR2','waiting',1,1798284583520331,0,1798284583520,NULL,0),
(5,'cce040e4a07b141a0d82ba805cb51ddf',10,'+8619900000017','+8619900000017','tERd-hm9RCqc4B96','waiting',1,1798284583636689,0,1798284583636,NULL,0),
(6,'c6ac1c18f50c90a262dc296378027b34',12,'+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','waiting',1,0,1,1798284584059,NULL,0),
(7,'12b967df8efe86bc646e98d6409ddfd5',12,'+8619900000020','+8619900000020','quuobc0SOQKGFSM_','waiting',1,0,1,1798284584063,NULL,0),
(8,'c110130e0c832999aa4be312e108de17',11,'+8619900000020','+8619900000020','quuobc0SOQKGFSM_','granted',2,0,1,1798284584067,NULL,0),
(9,'8510400c5506ac15bcbf9407916b0077',11,'+8619900000021','+8619900000021','L8jxXg-8EdQrOBs7','waiting',1,0,1,1798284584071,NULL,0),
(10,'ee379a3b4f9834800bfd7a18f16bf40a',11,'+8619900000022','+8619900000022','6s3syzB4s5_tIpKZ','waiting',1,0,1,1798284584075,NULL,0),
(11,'70e7d7cab0d2b230e943fafc816ddbc4',11,'+8619900000023','+8619900000023','3ctb5PolDjC78eSD','waiting',1,1798284584461646,0,1798284584461,NULL,0);
CREATE TABLE `event_groups` (
  `name` varbinary(64) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `event_groups` VALUES
('shirts');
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
  `mode` tinyint(4) NOT NULL DEFAULT 0 COMMENT '0 first come, 1 draw',
  `draw_on_ms` bigint(20) NOT NULL DEFAULT 0 COMMENT '0 unless it is a draw',
  `waitlist` tinyint(1) NOT NULL DEFAULT 0,
  `max_entries` int(11) NOT NULL DEFAULT 1000000,
  `group_name` varchar(64) NOT NULL DEFAULT '',
  `label` varchar(64) NOT NULL DEFAULT '',
  `ship` tinyint(1) NOT NULL DEFAULT 0 COMMENT 'its orders need an address',
  PRIMARY KEY (`id`),
  KEY `open_events` (`closed`),
  KEY `by_group` (`group_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `events` VALUES
(1,2,1577836800000,8835955200000,20,5,7,0,0,'521A29EE-05F2-40B1-9B75-D3DC571338E1','spring','Tea 茶 🍵','/tea.png',0,0,0,'',900000,0,0,'',0,0,0,1000000,'','',0),
(2,2,1577836800000,8835955200000,100,7,7,0,0,'9541175C-F8E8-4734-A3F0-74AECE2BEDE5','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'','',0),
(3,4,1577836800000,8835955200000,100,6,6,0,0,'86490CE4-13A1-4663-B677-CB52354581D3','','','',0,1,990,'CNY',2592000000,0,0,'',0,0,0,1000000,'','',0),
(4,1,1577836800000,8835955200000,100,2,2,0,0,'030D76DA-7AAB-4C0F-84D2-A9C0C7A92D29','','','',0,0,0,'',900000,1,0,'',0,0,0,1000000,'','',0),
(5,3,1577836800000,8835955200000,100,2,2,1,0,'1DBC3FBC-B1BB-44C5-BD34-CAEF17C26DDB','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'','',0),
(6,2,1577836800000,3600000,100,2,2,0,0,'E5D56C04-E9C1-4BD2-BC1C-B6B31BCE822E','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'','',0),
(7,3,1577836800000,8835955200000,100,3,3,1,1,'AC9932CE-0BE2-488C-BCBD-949C07AE8E05','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'','',0),
(8,1,10413792000000,3600000,100,1,1,0,0,'5F5399CE-68CA-4B51-90F3-DC48B5F41948','','','',1,0,0,'',900000,0,2,'7fbdbacfe2c25d2d971411629008e75f',0,0,0,1000000,'','',0),
(9,2,1577836800000,8835955200000,100,2,2,0,0,'03977312-FB6F-41DA-86F3-536DFAA34245','','','',0,0,0,'CNY',900000,0,0,'',0,0,1,1000000,'','',0),
(10,3,1577836800000,8835955200000,100,1,1,1,1,'5E401904-2427-41CC-A585-5A6C2D404690','','','',0,0,0,'CNY',900000,0,0,'',0,0,1,1000000,'','',0),
(11,2,1577836800000,8835955200000,100,1,1,0,0,'CE9FFF81-A235-4D25-849B-95BC00A9CD25','','','',0,0,0,'CNY',900000,0,0,'',1,1798284584077,1,1000000,'','',0),
(12,1,1577836800000,8835955200000,100,1,1,0,0,'6B8817AD-F052-40DC-8B19-A14EDB8DE0A7','','','',0,0,0,'CNY',900000,0,0,'',1,10413788400000,1,1000000,'','',0),
(13,1,1577836800000,8835955200000,100,2,2,0,0,'D58B48A3-B845-465D-B390-2A2B081E8AD5','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'shirts','S',0),
(14,1,1577836800000,8835955200000,100,2,2,0,0,'29E3A2B5-6D4E-4647-9547-6D1C3DCC7DB8','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'shirts','L 大',0),
(15,1,1577836800000,8835955200000,100,2,2,0,0,'D8E1DF5E-5575-4B12-97E0-3FAA1772DA0D','','','',0,0,0,'CNY',900000,0,0,'',0,0,0,1000000,'','',1),
(99,1,1577836800000,8835955200000,100,3,3,0,0,'9713B93C-F486-427E-A69E-F95A5FD84CED','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'','',0);
CREATE TABLE `fences` (
  `event_id` bigint(20) NOT NULL,
  `generation` bigint(20) NOT NULL,
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `fences` VALUES
(1,2903040949099341),
(2,1663736879748477),
(3,437805354408116),
(4,733511729183319),
(5,280970244464631),
(6,1266686352172191),
(7,0),
(8,3019274036022000),
(9,3436031937005550),
(10,0),
(11,1678777501255803),
(12,1687831592917447),
(13,2675257205362967),
(14,904985904026047),
(15,33374850302092),
(99,1193900778605687);
CREATE TABLE `former_titles` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `event_id` bigint(20) NOT NULL,
  `until_ms` bigint(20) NOT NULL,
  `title` varchar(255) NOT NULL COMMENT 'the name of the item, or the start of the description',
  `image` varchar(1024) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `by_event` (`event_id`,`until_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `former_titles` VALUES
(1,3,1798284581436,'Teapot 茶壶','/pot.png');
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
(1,2,'Clay teapot 紫砂壶',12000,'CNY','Clay','/pot.png');
CREATE TABLE `line_counts` (
  `event_id` bigint(20) NOT NULL,
  `stage` tinyint(4) NOT NULL,
  `closed` tinyint(1) NOT NULL COMMENT 'when it was counted; the count is then final',
  `entries` int(11) NOT NULL,
  `waiting` int(11) NOT NULL,
  `good_until_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `line_counts` VALUES
(10,4,1,1,1,1798284583833);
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
  `lane` tinyint(4) NOT NULL DEFAULT 0 COMMENT '0 routine, 1 requested, 2 verification',
  `payment_news` varchar(16) DEFAULT NULL COMMENT 'owed, returned or corrected',
  `payment` text DEFAULT NULL COMMENT 'as it was then, in JSON',
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_per_change` (`claim_id`,`channel`,`order_version`),
  KEY `to_send` (`state`,`channel`,`due_at_ms`),
  KEY `by_lane` (`state`,`channel`,`lane`,`due_at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=43 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `messages` VALUES
(1,'webhook','7fee81853c067142b45fc9bdebeec29d',1,'won',1798284580955,'sent',1798284581141,1,'',0,NULL,NULL),
(2,'webhook','3036fbcbeb2cb997e6cbc72cdeb5628e',1,'won',1798284580962,'sent',1798284581142,1,'',0,NULL,NULL),
(3,'webhook','3036fbcbeb2cb997e6cbc72cdeb5628e',2,'cancelled',1798284580971,'sent',1798284581142,1,'',0,NULL,NULL),
(4,'webhook','5a0ee7ee16a08bdb640227dd24d110bb',1,'won',1798284581301,'sent',1798284581404,1,'',0,NULL,NULL),
(5,'webhook','42190af6d689a924707c4ccd9269ec32',1,'won',1798284581305,'sent',1798284581404,1,'',0,NULL,NULL),
(6,'webhook','555f45ad440f620b1527e4cbb7c9be1c',1,'won',1798284581310,'sent',1798284581405,1,'',0,NULL,NULL),
(7,'webhook','0483595ae0da1b02568457dd8fa29e7e',1,'unpaid',1798284581405,'sent',1798284581666,1,'',0,NULL,NULL),
(8,'webhook','4efdd6739eb0a7115a683a4a23470f39',1,'unpaid',1798284581410,'sent',1798284581666,1,'',0,NULL,NULL),
(9,'webhook','56bb7e2a20d3b3c27fa1ef3f8e943d1f',1,'unpaid',1798284581415,'sent',1798284581667,1,'',0,NULL,NULL),
(10,'webhook','3a0bff20869d64fee3c42c487169d12c',1,'unpaid',1798284581419,'sent',1798284581667,1,'',0,NULL,NULL),
(11,'webhook','cd5bb54668d026d6b937462aeba47649',1,'unpaid',1798284581424,'sent',1798284581667,1,'',0,NULL,NULL),
(12,'webhook','556293548a78fa42b0a5cdcae51c6a1f',1,'unpaid',1798284581429,'sent',1798284581667,1,'',0,NULL,NULL),
(13,'webhook','4efdd6739eb0a7115a683a4a23470f39',2,'paid',1798284581440,'sent',1798284581667,1,'',0,NULL,NULL),
(14,'webhook','56bb7e2a20d3b3c27fa1ef3f8e943d1f',2,'paid',1798284581447,'sent',1798284581667,1,'',0,NULL,NULL),
(15,'webhook','56bb7e2a20d3b3c27fa1ef3f8e943d1f',3,'shipped',1798284581455,'sent',1798284581667,1,'',0,NULL,NULL),
(16,'webhook','556293548a78fa42b0a5cdcae51c6a1f',2,'cancelled',1798284581465,'sent',1798284581667,1,'',0,NULL,NULL),
(17,'webhook','3a0bff20869d64fee3c42c487169d12c',2,'expired',1798284581490,'sent',1798284581667,1,'',0,NULL,NULL),
(18,'webhook','cd5bb54668d026d6b937462aeba47649',2,'expired',1798284581491,'sent',1798284581668,1,'',0,NULL,NULL),
(19,'webhook','cd5bb54668d026d6b937462aeba47649',3,'refund_due',1798284581633,'sent',1798284581668,1,'',0,NULL,NULL),
(20,'payment','cd5bb54668d026d6b937462aeba47649',NULL,'refund_due',1798284581633,'sent',1798284581887,1,'',3,'owed','{\"payment\":\"pay-cd5bb54668d026d6b937462aeba47649\",\"amount\":990,\"currency\":\"CNY\",\"time\":1798284581629,\"fate\":\"owed\",\"cause\":\"no_unit\",\"state\":\"refund_due\"}'),
(22,'webhook','7ba23485d11f912c74328a3746733e86',1,'won',1798284582269,'sent',1798284582421,1,'',0,NULL,NULL),
(23,'sms','',NULL,'',1798284582272,'sent',1798284582388,1,'',2,NULL,NULL),
(24,'webhook','537f5e01554355931d4ee62a5769597f',1,'won',1798284582714,'sent',1798284582953,1,'',0,NULL,NULL),
(25,'webhook','93fc133e8c7a1d8cee3f3f7e0065b30c',1,'won',1798284582719,'sent',1798284582954,1,'',0,NULL,NULL),
(26,'webhook','2f14c180bedcd160db9ded9267791044',1,'won',1798284582723,'sent',1798284582954,1,'',0,NULL,NULL),
(27,'webhook','3e552112115cd3cc93e02943c4dd545c',1,'won',1798284582727,'sent',1798284582954,1,'',0,NULL,NULL),
(28,'webhook','fa2a57e0bbf7adfe8121e7139be03e3d',1,'won',1798284583501,'sent',1798284583691,1,'',0,NULL,NULL),
(29,'webhook','623b613d764e0006770c3e583b6a9313',1,'won',1798284583625,'sent',1798284583692,1,'',0,NULL,NULL),
(30,'sms','623b613d764e0006770c3e583b6a9313',1,'won',1798284583626,'sent',1798284583637,1,'',0,NULL,NULL),
(31,'webhook','cbc76765bfb8ec79d342a0546c0cc46e',1,'won',1798284583634,'sent',1798284583692,1,'',0,NULL,NULL),
(32,'webhook','366f125d2207c20d0730b0170226b6b6',1,'won',1798284584338,'sent',1798284584447,1,'',0,NULL,NULL),
(33,'sms','366f125d2207c20d0730b0170226b6b6',1,'won',1798284584338,'sent',1798284584393,1,'',0,NULL,NULL),
(34,'webhook','17b21c4f6e2d5aa5126296cc11e9a830',1,'won',1798284584636,'sent',1798284584703,1,'',0,NULL,NULL),
(35,'webhook','d105493144a2e7dd43222e50fe9dd784',1,'won',1798284584746,'failed',1798284585960,1,'HTTP status 503',0,NULL,NULL),
(36,'webhook','f80705fcebe2f9d396d21bcfabdfb7cd',1,'won',1798284584751,'failed',1798284585960,1,'HTTP status 503',0,NULL,NULL),
(37,'webhook','d105493144a2e7dd43222e50fe9dd784',2,'won',1798284584755,'failed',1798284585960,1,'HTTP status 503',0,NULL,NULL),
(38,'webhook','f80705fcebe2f9d396d21bcfabdfb7cd',2,'won',1798284584762,'failed',1798284585960,1,'HTTP status 503',0,NULL,NULL),
(39,'webhook','f80705fcebe2f9d396d21bcfabdfb7cd',3,'shipped',1798284584771,'failed',1798284585960,1,'HTTP status 503',0,NULL,NULL),
(40,'sms','555f45ad440f620b1527e4cbb7c9be1c',NULL,'won',1798284584782,'failed',1798284585887,1,'HTTP status 503',1,NULL,NULL),
(41,'webhook','ffe4a5b78c095221d47d8edb330ca82d',1,'won',1798284585969,'pending',1798284589205,2,'HTTP status 503',0,NULL,NULL),
(42,'sms','ffe4a5b78c095221d47d8edb330ca82d',NULL,'won',1798284585973,'pending',1798284589212,2,'HTTP status 503',1,NULL,NULL);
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
('3036fbcbeb2cb997e6cbc72cdeb5628e',2,1798284580971,'cancelled','admin','Staff 员工',NULL),
('3a0bff20869d64fee3c42c487169d12c',2,1798284581490,'expired','reconciler','',NULL),
('4efdd6739eb0a7115a683a4a23470f39',2,1798284581440,'paid','payment service','',NULL),
('556293548a78fa42b0a5cdcae51c6a1f',2,1798284581465,'cancelled','buyer','',NULL),
('56bb7e2a20d3b3c27fa1ef3f8e943d1f',2,1798284581447,'paid','admin','',NULL),
('56bb7e2a20d3b3c27fa1ef3f8e943d1f',3,1798284581455,'shipped','admin','',NULL),
('cd5bb54668d026d6b937462aeba47649',2,1798284581491,'expired','reconciler','',NULL),
('cd5bb54668d026d6b937462aeba47649',3,1798284581629,'refund_due','payment service','',NULL),
('d105493144a2e7dd43222e50fe9dd784',2,1798284584755,'won','buyer','',NULL),
('f80705fcebe2f9d396d21bcfabdfb7cd',2,1798284584762,'won','buyer','',NULL),
('f80705fcebe2f9d396d21bcfabdfb7cd',3,1798284584770,'shipped','admin','',NULL);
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
  `is_offer` tinyint(1) NOT NULL DEFAULT 0 COMMENT 'granted to the head of a line',
  `group_buyer` varbinary(225) DEFAULT NULL COMMENT 'the group of its event, a tab, and its buyer',
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_order_per_claim` (`claim_id`),
  UNIQUE KEY `one_order_per_unit` (`event_id`,`held_code`),
  UNIQUE KEY `one_order_per_buyer` (`buyer`,`event_id`,`live`),
  UNIQUE KEY `one_order_per_group` (`group_buyer`,`live`),
  KEY `by_state` (`event_id`,`state`),
  KEY `by_owner` (`owner`),
  CONSTRAINT `order_holds_unit` FOREIGN KEY (`event_id`, `held_code`) REFERENCES `serials` (`event_id`, `code`)
) ENGINE=InnoDB AUTO_INCREMENT=30 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `orders` VALUES
(1,'7fee81853c067142b45fc9bdebeec29d',1,'BCF5404E-DD5C','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',1,'BCF5404E-DD5C',1,1798284580953,0,'',0,0,NULL),
(2,'3036fbcbeb2cb997e6cbc72cdeb5628e',1,'6FE3FEC6-2265','+8619900000002','+8619900000002','lmSGOgmGbHC6JR_I','cancelled',2,'6FE3FEC6-2265',NULL,1798284580961,0,'',0,0,NULL),
(3,'dabe066dc09e67f0261bdaaed0879ac1',1,'69CE9E41-923B','+8619900000003','+8619900000003','-N0xIyJclyL15wpw','refused',1,NULL,NULL,1798284581072,0,'',0,0,NULL),
(4,'447954a6b7cc5cbaff79e26028f97522',1,'69CE9E41-923B','+8619900000003','+8619900000003','-N0xIyJclyL15wpw','refused',1,NULL,NULL,1798284581075,0,'',0,0,NULL),
(5,'09412bf6e9aae7a7207c658238371933',1,'69CE9E41-923B','+8619900000003','+8619900000003','-N0xIyJclyL15wpw','refused',1,NULL,NULL,1798284581079,0,'',0,0,NULL),
(6,'b56453ed90c1b824d91127f12fe956bf',1,'69CE9E41-923B','+8619900000003','+8619900000003','-N0xIyJclyL15wpw','refused',1,NULL,NULL,1798284581081,0,'',0,0,NULL),
(7,'5a0ee7ee16a08bdb640227dd24d110bb',2,'k7a','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',1,'k7a',1,1798284581298,0,'',0,0,NULL),
(8,'42190af6d689a924707c4ccd9269ec32',2,'K7A','+8619900000004','+8619900000004','JFQnG_oxhNaRFB0m','won',1,'K7A',1,1798284581304,0,'',0,0,NULL),
(9,'555f45ad440f620b1527e4cbb7c9be1c',2,'茶-🍵','+8619900000005','+8619900000005','EfMC9EwSC4QQBq3g','won',1,'茶-🍵',1,1798284581308,0,'',0,0,NULL),
(10,'0483595ae0da1b02568457dd8fa29e7e',3,'3BFBD1E9-A2E8','+8619900000006','+8619900000006','oxUCPH9xuhgR-mN1','unpaid',1,'3BFBD1E9-A2E8',1,1798284581404,990,'CNY',10413792000000,0,NULL),
(11,'4efdd6739eb0a7115a683a4a23470f39',3,'CC566795-0DD1','+8619900000007','+8619900000007','7Uc-8AjswNmKtELK','paid',2,'CC566795-0DD1',1,1798284581409,990,'CNY',1800876581410,0,NULL),
(12,'56bb7e2a20d3b3c27fa1ef3f8e943d1f',3,'5B17854B-4069','+8619900000008','+8619900000008','EV61Cp6-jKgg2QrJ','shipped',3,'5B17854B-4069',1,1798284581413,990,'CNY',1800876581414,0,NULL),
(13,'3a0bff20869d64fee3c42c487169d12c',3,'58AC09C2-224A','+8619900000009','+8619900000009','0ocHiAqy4KPiZ-bk','expired',2,NULL,NULL,1798284581418,990,'CNY',1,0,NULL),
(14,'cd5bb54668d026d6b937462aeba47649',3,'49A173B6-ECBC','+8619900000010','+8619900000010','N4dHFjQczConx1y0','refund_due',3,NULL,NULL,1798284581423,990,'CNY',1,0,NULL),
(15,'556293548a78fa42b0a5cdcae51c6a1f',3,'65840FB8-0092','+8619900000011','+8619900000011','89vEWZnVqnlIPM8z','cancelled',2,NULL,NULL,1798284581428,990,'CNY',1800876581429,0,NULL),
(16,'7ba23485d11f912c74328a3746733e86',4,'BA9AAC1C-262E','account:130701362673636','+8619900000012','jmhV92aESuL0ntVT','won',1,'BA9AAC1C-262E',1,1798284582267,0,'',0,0,NULL),
(17,'537f5e01554355931d4ee62a5769597f',5,'5BF83EE8-72C2','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',1,'5BF83EE8-72C2',1,1798284582712,0,'',0,0,NULL),
(18,'93fc133e8c7a1d8cee3f3f7e0065b30c',6,'976AA9A7-3376','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',1,'976AA9A7-3376',1,1798284582717,0,'',0,0,NULL),
(19,'2f14c180bedcd160db9ded9267791044',7,'0B2F05A5-C4EF','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',1,'0B2F05A5-C4EF',1,1798284582722,0,'',0,0,NULL),
(20,'3e552112115cd3cc93e02943c4dd545c',7,'4FA79600-D520','3e552112115cd3cc93e02943c4dd545c','','','won',1,'4FA79600-D520',1,1798284582726,0,'',0,0,NULL),
(21,'fa2a57e0bbf7adfe8121e7139be03e3d',9,'435845F1-FF33','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',1,'435845F1-FF33',1,1798284583500,0,'',0,0,NULL),
(22,'623b613d764e0006770c3e583b6a9313',9,'3E9E6C58-1C27','+8619900000017','+8619900000017','tERd-hm9RCqc4B96','won',1,'3E9E6C58-1C27',1,1798284583623,0,'',0,1,NULL),
(23,'cbc76765bfb8ec79d342a0546c0cc46e',10,'B94A588F-98EC','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',1,'B94A588F-98EC',1,1798284583631,0,'',0,0,NULL),
(24,'366f125d2207c20d0730b0170226b6b6',11,'A75DEBE3-A24C','+8619900000020','+8619900000020','quuobc0SOQKGFSM_','won',1,'A75DEBE3-A24C',1,1798284584335,0,'',0,1,NULL),
(25,'17b21c4f6e2d5aa5126296cc11e9a830',13,'325FF3F4-3433','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',1,'325FF3F4-3433',1,1798284584634,0,'',0,0,'shirts	+8619900000001'),
(26,'d105493144a2e7dd43222e50fe9dd784',15,'F88F2A71-DC49','+8619900000001','+8619900000001','xXxYxvJRQj1rct0Q','won',2,'F88F2A71-DC49',1,1798284584744,0,'',0,0,NULL),
(27,'f80705fcebe2f9d396d21bcfabdfb7cd',15,'3ACBB9E5-A249','+8619900000008','+8619900000008','EV61Cp6-jKgg2QrJ','shipped',3,'3ACBB9E5-A249',1,1798284584749,0,'',0,0,NULL),
(28,'ffe4a5b78c095221d47d8edb330ca82d',99,'C7F40712-FF6C','+8619900000024','+8619900000024','sGKI-CTJ5hRqb5uc','won',1,'C7F40712-FF6C',1,1798284585968,0,'',0,0,NULL);
CREATE TABLE `payments` (
  `id` varbinary(255) NOT NULL COMMENT 'as the payment service names it',
  `claim_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL COMMENT 'the order it named',
  `amount` bigint(20) NOT NULL,
  `currency` varchar(3) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL,
  `at_ms` bigint(20) NOT NULL,
  `state` varchar(16) NOT NULL COMMENT 'applied, refund_due, or late while it seeks a unit',
  `applied_to` char(32) CHARACTER SET ascii COLLATE ascii_bin DEFAULT NULL COMMENT 'the order that it paid',
  `is_typed` tinyint(1) DEFAULT NULL COMMENT 'its id is from an operator; NULL from release 1.0.0',
  `returned_at_ms` bigint(20) DEFAULT NULL COMMENT 'NULL until the money has gone back',
  `returned_by` varchar(255) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `by_order` (`claim_id`),
  KEY `by_state` (`state`),
  KEY `by_paid_order` (`applied_to`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `payments` VALUES
('manual:56bb7e2a20d3b3c27fa1ef3f8e943d1f','56bb7e2a20d3b3c27fa1ef3f8e943d1f',990,'CNY',1798284581447,'applied','56bb7e2a20d3b3c27fa1ef3f8e943d1f',0,NULL,NULL),
('pay-4efdd6739eb0a7115a683a4a23470f39','4efdd6739eb0a7115a683a4a23470f39',990,'CNY',1798284581441,'applied','4efdd6739eb0a7115a683a4a23470f39',0,NULL,NULL),
('pay-cd5bb54668d026d6b937462aeba47649','cd5bb54668d026d6b937462aeba47649',990,'CNY',1798284581629,'refund_due',NULL,0,NULL,NULL);
CREATE TABLE `reconciler_runs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `started_at_ms` bigint(20) NOT NULL,
  `finished_at_ms` bigint(20) DEFAULT NULL COMMENT 'NULL while it runs, and if it was killed',
  `exit_status` tinyint(4) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `by_start` (`started_at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `reconciler_runs` VALUES
(1,1798284581118,1798284581141,0),
(2,1798284581486,1798284581519,0),
(3,1798284581756,1798284581787,0);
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
(1,1798284581763,1798288181763,1,2,2,0,0,0,0),
(2,1798284581769,1798288181769,1,3,3,0,0,0,0),
(3,1798284581781,1798288181781,1,0,3,0,0,0,0);
CREATE TABLE `repairs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `event_id` bigint(20) NOT NULL,
  `at_ms` bigint(20) NOT NULL,
  `action` varchar(16) NOT NULL COMMENT 'completed, refunded, restored, conflict or rebuilt',
  `code` varbinary(256) NOT NULL COMMENT 'empty where the row is not about one unit',
  `detail` varchar(255) NOT NULL COMMENT 'the order that Redis had, or why it was rebuilt',
  PRIMARY KEY (`id`),
  KEY `by_event` (`event_id`,`id`),
  KEY `by_time` (`at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `repairs` VALUES
(1,1,1798284581128,'refunded','69CE9E41-923B',''),
(2,3,1798284581773,'rebuilt','','its free and counted units do not add up to its stock');
CREATE TABLE `schema_additions` (
  `number` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_additions` VALUES
(7,'007_additions.sql','2026-12-26 11:29:39'),
(10,'010_lanes.sql','2026-12-26 11:29:39'),
(11,'011_generated_codes.sql','2026-12-26 11:29:39'),
(12,'012_typed_payments.sql','2026-12-26 11:29:39'),
(13,'013_ledger.sql','2026-12-26 11:29:39'),
(15,'015_former_titles.sql','2026-12-26 11:29:39'),
(16,'016_codes.sql','2026-12-26 11:29:39'),
(17,'017_lines.sql','2026-12-26 11:29:39'),
(19,'019_code_logins.sql','2026-12-26 11:29:39'),
(20,'020_shipping.sql','2026-12-26 11:29:39');
CREATE TABLE `schema_migrations` (
  `version` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_migrations` VALUES
(1,'001_sales.sql','2026-12-26 11:29:39'),
(2,'002_reconciler.sql','2026-12-26 11:29:39'),
(3,'003_operations.sql','2026-12-26 11:29:39'),
(4,'004_paid_orders.sql','2026-12-26 11:29:39'),
(5,'005_accounts.sql','2026-12-26 11:29:39'),
(6,'006_goods.sql','2026-12-26 11:29:39'),
(7,'in use beyond release 1.0.0','2026-12-26 11:29:43');
CREATE TABLE `serials` (
  `event_id` bigint(20) NOT NULL,
  `sequence` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  `score` bigint(20) NOT NULL COMMENT 'in sn:<eid>; the lowest free unit is sold first',
  `is_generated` tinyint(1) DEFAULT NULL COMMENT 'NULL if release 1.0.0 added the unit',
  PRIMARY KEY (`event_id`,`sequence`),
  UNIQUE KEY `one_unit_per_code` (`event_id`,`code`),
  KEY `by_code` (`code`),
  CONSTRAINT `serial_of_event` FOREIGN KEY (`event_id`) REFERENCES `events` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `serials` VALUES
(1,1,'BCF5404E-DD5C',1,1),
(1,2,'6FE3FEC6-2265',2,1),
(1,3,'69CE9E41-923B',3,1),
(1,4,'F1FC075B-06CB',4,1),
(1,5,'A27D5C67-2CD1',5,1),
(2,1,'k7a',1,0),
(2,2,'K7A',2,0),
(2,3,'茶-🍵',3,0),
(2,4,'004417',4,0),
(2,5,'it\'s a\\b',5,0),
(2,6,'É-1',6,0),
(2,7,'é-1',7,0),
(3,1,'3BFBD1E9-A2E8',1,1),
(3,2,'CC566795-0DD1',2,1),
(3,3,'5B17854B-4069',3,1),
(3,4,'58AC09C2-224A',4,1),
(3,5,'49A173B6-ECBC',5,1),
(3,6,'65840FB8-0092',6,1),
(4,1,'BA9AAC1C-262E',1,1),
(4,2,'30FFFCE2-19DF',2,1),
(5,1,'5BF83EE8-72C2',1,1),
(5,2,'56398077-B2EF',2,1),
(6,1,'976AA9A7-3376',1,1),
(6,2,'7955EE28-7AFA',2,1),
(7,1,'0B2F05A5-C4EF',1,1),
(7,2,'4FA79600-D520',2,1),
(7,3,'C2F4EA97-CEE1',3,1),
(8,1,'4212F764-6A9B',1,1),
(9,1,'435845F1-FF33',1,1),
(9,2,'3E9E6C58-1C27',2,1),
(10,1,'B94A588F-98EC',1,1),
(11,1,'A75DEBE3-A24C',1,1),
(12,1,'ABAEB797-6ADC',1,1),
(13,1,'325FF3F4-3433',1,1),
(13,2,'ADA5556B-441A',2,1),
(14,1,'7C447AAC-38BF',1,1),
(14,2,'9BE9C6DF-725A',2,1),
(15,1,'F88F2A71-DC49',1,1),
(15,2,'3ACBB9E5-A249',2,1),
(99,1,'C7F40712-FF6C',1,1),
(99,2,'8313E39C-ABE0',2,1),
(99,3,'0BCCA814-318E',3,1);
CREATE TABLE `shipments` (
  `claim_id` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `version` int(11) NOT NULL,
  `changed` varchar(16) DEFAULT NULL COMMENT 'address or tracking; NULL if this version has a new state',
  `address` text DEFAULT NULL COMMENT 'a JSON object',
  `tracking` varchar(100) NOT NULL,
  PRIMARY KEY (`claim_id`,`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `shipments` VALUES
('d105493144a2e7dd43222e50fe9dd784',2,'address','{\"country\":\"CN\",\"name\":\"测试收货人\",\"phone\":\"010-5550 0100 转 8\",\"region\":\"北京市\",\"city\":\"北京市\",\"district\":\"海淀区\",\"line1\":\"示例路 1 号\"}',''),
('f80705fcebe2f9d396d21bcfabdfb7cd',2,'address','{\"country\":\"CN\",\"name\":\"测试收货人\",\"phone\":\"010-5550 0100 转 8\",\"region\":\"北京市\",\"city\":\"北京市\",\"district\":\"海淀区\",\"line1\":\"示例路 1 号\"}',''),
('f80705fcebe2f9d396d21bcfabdfb7cd',3,NULL,'{\"country\":\"CN\",\"name\":\"测试收货人\",\"phone\":\"010-5550 0100 转 8\",\"region\":\"北京市\",\"city\":\"北京市\",\"district\":\"海淀区\",\"line1\":\"示例路 1 号\"}','顺丰 SF0001');
CREATE TABLE `verifications` (
  `phone` varchar(16) NOT NULL,
  `code` char(6) NOT NULL,
  `attempts_left` int(11) NOT NULL,
  `expires_at_ms` bigint(20) NOT NULL,
  `message_id` bigint(20) NOT NULL,
  `used_by` varchar(32) NOT NULL DEFAULT '' COMMENT 'a hash of the request that may repeat',
  PRIMARY KEY (`phone`),
  KEY `by_message` (`message_id`),
  KEY `by_expiry` (`expires_at_ms`)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;
INSERT INTO `verifications` VALUES
('+8619900000015','079715',5,10413792000000,23,'');
CREATE TABLE `withdrawn_serials` (
  `event_id` bigint(20) NOT NULL,
  `sequence` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  PRIMARY KEY (`event_id`,`sequence`),
  KEY `by_code` (`event_id`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `withdrawn_serials` VALUES
(1,7,'03691F78-5016');
