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
) ENGINE=InnoDB AUTO_INCREMENT=3895022693789634 DEFAULT CHARSET=ascii COLLATE=ascii_bin;
INSERT INTO `accounts` VALUES
(277458135357171,'+8619900000012',1,'$argon2id$v=19$m=65536,t=2,p=1$AEmCdEYZMfesD1gLl4bMow$kqFnU+9DYNiMS8tII5DoLU+ULXh3IYJJGsiBzIzBR2c','','none','',1798279795663),
(2999551549568784,'+8619900000013',1,'7a95931d8cc48d33a167e6df30e416b0','s\'310000','picked','1a2b3c4d',1798279795668),
(3895022693789633,'+8619900000014',1,'$argon2id$v=19$m=65536,t=2,p=1$hzM5oUTVLjQZhwElyA+7tw$oVFqqcXajH29/KbdUmGWtHShN35UrmR07Jckl8m0+iE','','picked','1a2b3c4d',1798279795668);
CREATE TABLE `audit` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `at_ms` bigint(20) NOT NULL,
  `actor` varchar(255) NOT NULL,
  `action` varchar(16) NOT NULL,
  `event_id` bigint(20) NOT NULL COMMENT '0 for none',
  `detail` mediumtext NOT NULL COMMENT 'a JSON object',
  PRIMARY KEY (`id`),
  KEY `by_event` (`event_id`)
) ENGINE=InnoDB AUTO_INCREMENT=65 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `audit` VALUES
(1,1798279793779,'admin','setevent',1,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"batch\":{\"from\":100,\"to\":20},\"stock\":{\"from\":0,\"to\":6},\"desc\":{\"from\":\"\",\"to\":\"Tea 茶 🍵\"},\"image\":{\"from\":\"\",\"to\":\"/tea.png\"},\"cid\":{\"from\":\"\",\"to\":\"spring\"}}'),
(2,1798279794690,'admin','cancel',1,'{\"order\":\"1cfd2a8823b93e786436a773104d1752\"}'),
(3,1798279794711,'admin','setevent',1,'{\"stock\":{\"from\":6,\"to\":5}}'),
(4,1798279794843,'admin','setevent',2,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000}}'),
(5,1798279794897,'admin','import',2,'{\"stock\":{\"from\":0,\"to\":7}}'),
(6,1798279795034,'admin','goods',0,'{\"name\":{\"from\":\"\",\"to\":\"Teapot 茶壶\"},\"price\":{\"from\":0,\"to\":12000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"desc\":{\"from\":\"\",\"to\":\"Clay\"},\"image\":{\"from\":\"\",\"to\":\"/pot.png\"},\"goods\":1}'),
(7,1798279795043,'admin','setevent',3,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":6},\"goods\":{\"from\":0,\"to\":1},\"price\":{\"from\":0,\"to\":990},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"payWithin\":{\"from\":900000,\"to\":2592000000}}'),
(8,1798279795161,'admin','goods',0,'{\"name\":{\"from\":\"Teapot 茶壶\",\"to\":\"Clay teapot 紫砂壶\"},\"goods\":1}'),
(9,1798279795172,'admin','paid',3,'{\"order\":\"609debeb5fdaf8d31c9f20c73b3edafa\"}'),
(10,1798279795179,'admin','ship',3,'{\"order\":\"609debeb5fdaf8d31c9f20c73b3edafa\"}'),
(11,1798279795248,'admin','pause',3,'{\"paused\":{\"from\":0,\"to\":1}}'),
(12,1798279795369,'admin','resume',3,'{\"paused\":{\"from\":1,\"to\":0}}'),
(13,1798279795670,'admin','import_accounts',0,'{\"added\":2,\"known\":0}'),
(14,1798279795765,'admin','setevent',4,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"buyer\":{\"from\":\"phone\",\"to\":\"account\"}}'),
(15,1798279796061,'admin','setevent',5,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(16,1798279796107,'admin','setevent',6,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(17,1798279796222,'admin','setevent',7,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(18,1798279796366,'admin','pause',5,'{\"paused\":{\"from\":0,\"to\":1}}'),
(19,1798279796446,'admin','setevent',6,'{\"duration\":{\"from\":8835955200000,\"to\":3600000}}'),
(20,1798279796559,'admin','pause',7,'{\"paused\":{\"from\":0,\"to\":1}}'),
(21,1798279796659,'admin','close',7,'{\"closed\":{\"from\":0,\"to\":1}}'),
(22,1798279796795,'admin','erase',0,'{\"orders\":1}'),
(23,1798279796805,'admin','setevent',8,'{\"effectOn\":{\"from\":0,\"to\":10413792000000},\"duration\":{\"from\":0,\"to\":3600000},\"stock\":{\"from\":0,\"to\":1},\"reveal\":{\"from\":\"reply\",\"to\":\"sms\"},\"guard\":{\"from\":\"none\",\"to\":\"captcha\"}}'),
(24,1798279796896,'admin','setevent',9,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":1},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"waitlist\":{\"from\":0,\"to\":1}}'),
(25,1798279797011,'admin','setevent',10,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":1},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"waitlist\":{\"from\":0,\"to\":1}}'),
(26,1798279797155,'admin','setevent',9,'{\"stock\":{\"from\":1,\"to\":2}}'),
(27,1798279797272,'admin','pause',10,'{\"paused\":{\"from\":0,\"to\":1}}'),
(28,1798279797339,'admin','close',10,'{\"closed\":{\"from\":0,\"to\":1}}'),
(29,1798279797466,'admin','setevent',11,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":1},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"mode\":{\"from\":\"first\",\"to\":\"draw\"},\"drawOn\":{\"from\":0,\"to\":10413788400000},\"waitlist\":{\"from\":0,\"to\":1}}'),
(30,1798279797581,'admin','setevent',12,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":1},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"mode\":{\"from\":\"first\",\"to\":\"draw\"},\"drawOn\":{\"from\":0,\"to\":10413788400000},\"waitlist\":{\"from\":0,\"to\":1}}'),
(31,1798279798115,'admin','setevent',13,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"group\":{\"from\":\"\",\"to\":\"shirts\"},\"label\":{\"from\":\"\",\"to\":\"S\"}}'),
(32,1798279798171,'admin','setevent',14,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"group\":{\"from\":\"\",\"to\":\"shirts\"},\"label\":{\"from\":\"\",\"to\":\"L 大\"}}'),
(33,1798279798305,'admin','resend',2,'{\"order\":\"b8a885bc2e941edeafd7b16ce37b6ce5\"}'),
(34,1798279798815,'admin','setevent',99,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(35,1798279799543,'admin','export',1,'{\"file\":\"orders.jsonl\"}'),
(36,1798279799553,'admin','export',1,'{\"file\":\"unused.jsonl\"}'),
(37,1798279799573,'admin','export',2,'{\"file\":\"orders.jsonl\"}'),
(38,1798279799582,'admin','export',2,'{\"file\":\"unused.jsonl\"}'),
(39,1798279799610,'admin','export',3,'{\"file\":\"orders.jsonl\"}'),
(40,1798279799635,'admin','export',3,'{\"file\":\"unused.jsonl\"}'),
(41,1798279799673,'admin','export',4,'{\"file\":\"orders.jsonl\"}'),
(42,1798279799683,'admin','export',4,'{\"file\":\"unused.jsonl\"}'),
(43,1798279799695,'admin','export',5,'{\"file\":\"orders.jsonl\"}'),
(44,1798279799704,'admin','export',5,'{\"file\":\"unused.jsonl\"}'),
(45,1798279799719,'admin','export',6,'{\"file\":\"orders.jsonl\"}'),
(46,1798279799729,'admin','export',6,'{\"file\":\"unused.jsonl\"}'),
(47,1798279799744,'admin','export',7,'{\"file\":\"orders.jsonl\"}'),
(48,1798279799752,'admin','export',7,'{\"file\":\"unused.jsonl\"}'),
(49,1798279799766,'admin','export',8,'{\"file\":\"orders.jsonl\"}'),
(50,1798279799771,'admin','export',8,'{\"file\":\"unused.jsonl\"}'),
(51,1798279799784,'admin','export',9,'{\"file\":\"orders.jsonl\"}'),
(52,1798279799790,'admin','export',9,'{\"file\":\"unused.jsonl\"}'),
(53,1798279799805,'admin','export',10,'{\"file\":\"orders.jsonl\"}'),
(54,1798279799816,'admin','export',10,'{\"file\":\"unused.jsonl\"}'),
(55,1798279799829,'admin','export',11,'{\"file\":\"orders.jsonl\"}'),
(56,1798279799836,'admin','export',11,'{\"file\":\"unused.jsonl\"}'),
(57,1798279799852,'admin','export',12,'{\"file\":\"orders.jsonl\"}'),
(58,1798279799858,'admin','export',12,'{\"file\":\"unused.jsonl\"}'),
(59,1798279799868,'admin','export',13,'{\"file\":\"orders.jsonl\"}'),
(60,1798279799878,'admin','export',13,'{\"file\":\"unused.jsonl\"}'),
(61,1798279799893,'admin','export',14,'{\"file\":\"orders.jsonl\"}'),
(62,1798279799899,'admin','export',14,'{\"file\":\"unused.jsonl\"}'),
(63,1798279800157,'admin','export',2,'{\"file\":\"orders.csv\"}'),
(64,1798279800164,'admin','export',2,'{\"file\":\"unused.csv\"}');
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
(11,0,'562b14bd8f828189de1be74f0637355e\nb76fe0b87e4fa947cc14fb348c0c7ba2\nd23cda8177f806746a11ab925181ef95\n');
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
(11,4,'3725d8c91d2642dde0b0f424dbf60dd5977de4443e22187beec0767dad873f5f','',0,3,'19b626ca3b9fbe3662ac223c39785467cce3866a3d072afde716090770541c01','','','cef5254fce3b53a7dcd7127a5d2abb78c881530af6c283cc5255b8e70ae3ffa5',0,0,0,''),
(12,0,'d5df3f7362b6ed0f54f97f551cd60a60ed6c7cab4730dbb2782c3d2fe488db22','',0,0,'','','','',0,0,0,'');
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
(1,'1378e7b38abbc161d1b77d43199a1041',9,'+8619900000017','+8619900000017','uEDaT3KWe-k14pKE','granted',2,1798279797121282,0,1798279797121,NULL,0),
(2,'39ce15b88851e65b2e5a7dd571e2a275',9,'+8619900000011','+8619900000011','4Qh5BStV1zcrQrCq','left',2,1798279797127082,0,1798279797127,NULL,0),
(3,'f6f0434a63c5fef8cfa1398b088e162c',9,'+8619900000018','+8619900000018','CrTzFX7pUs6JiEdw','waiting',1,1798279797132918,0,1798279797132,NULL,0),
(4,'9ba11394f1f90ebeff4a7d7faa9746db',9,'+8619900000019','+8619900000019','enn2U26kdMWPSgIb','waiting',1,1798279797137636,0,1798279797137,NULL,0),
(5,'2946b0cb7d968df14d636289cc7b3df4',10,'+8619900000017','+8619900000017','uEDaT3KWe-k14pKE','waiting',1,1798279797263458,0,1798279797263,NULL,0),
(6,'f38d98881757afa3c01d341810862851',12,'+8619900000001','+8619900000001','vT366hTkqhQmJOEv','waiting',1,0,1,1798279797686,NULL,0),
(7,'1cce7c84311b0d14226e4e92c765dc0e',12,'+8619900000020','+8619900000020','wVdnDYxslvN2ft9i','waiting',1,0,1,1798279797691,NULL,0),
(8,'b76fe0b87e4fa947cc14fb348c0c7ba2',11,'+8619900000020','+8619900000020','wVdnDYxslvN2ft9i','waiting',1,0,1,1798279797695,NULL,0),
(9,'d23cda8177f806746a11ab925181ef95',11,'+8619900000021','+8619900000021','lyO7LhVORJe4MPwA','waiting',1,0,1,1798279797698,NULL,0),
(10,'562b14bd8f828189de1be74f0637355e',11,'+8619900000022','+8619900000022','UawWOn1vO8HzLACK','granted',2,0,1,1798279797700,NULL,0),
(11,'ac8d0f70d838a6d198359b1440115b68',11,'+8619900000023','+8619900000023','9i-HLjDf64xrDEa4','waiting',1,1798279798097568,0,1798279798097,NULL,0);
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
  PRIMARY KEY (`id`),
  KEY `open_events` (`closed`),
  KEY `by_group` (`group_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `events` VALUES
(1,2,1577836800000,8835955200000,20,5,7,0,0,'004584BF-3B5F-4031-A87F-809007329796','spring','Tea 茶 🍵','/tea.png',0,0,0,'',900000,0,0,'',0,0,0,1000000,'',''),
(2,2,1577836800000,8835955200000,100,7,7,0,0,'FAF9A2CB-4B8B-47CA-896F-BDFF473B7DBF','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'',''),
(3,4,1577836800000,8835955200000,100,6,6,0,0,'94BC5D12-07C5-4844-B0BC-73EEA6230ED8','','','',0,1,990,'CNY',2592000000,0,0,'',0,0,0,1000000,'',''),
(4,1,1577836800000,8835955200000,100,2,2,0,0,'20D4B85C-592A-4B83-9FB0-7E07B577194A','','','',0,0,0,'',900000,1,0,'',0,0,0,1000000,'',''),
(5,3,1577836800000,8835955200000,100,2,2,1,0,'66C2A564-AE43-41CB-ACDF-1835CB3E2050','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'',''),
(6,2,1577836800000,3600000,100,2,2,0,0,'71CA73A5-DCFE-42E7-B89F-8A345D30C8F7','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'',''),
(7,3,1577836800000,8835955200000,100,3,3,1,1,'FBF7341B-E55F-42FB-BFD5-BC29DEC27C5A','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'',''),
(8,1,10413792000000,3600000,100,1,1,0,0,'0C5509CD-8870-4D83-BD68-17C4956F3449','','','',1,0,0,'',900000,0,2,'cee6abd927c3b62b887186544f0eb47b',0,0,0,1000000,'',''),
(9,2,1577836800000,8835955200000,100,2,2,0,0,'1D2A628C-FA9D-4EB0-B31F-07D576D0F203','','','',0,0,0,'CNY',900000,0,0,'',0,0,1,1000000,'',''),
(10,3,1577836800000,8835955200000,100,1,1,1,1,'23D60244-23A3-4A69-9BC7-F272ADA6C7A1','','','',0,0,0,'CNY',900000,0,0,'',0,0,1,1000000,'',''),
(11,2,1577836800000,8835955200000,100,1,1,0,0,'2D954251-3F77-47AD-A807-F1B60B44A4AC','','','',0,0,0,'CNY',900000,0,0,'',1,1798279797703,1,1000000,'',''),
(12,1,1577836800000,8835955200000,100,1,1,0,0,'0E076192-E535-43E8-9C14-A0E676CABCF2','','','',0,0,0,'CNY',900000,0,0,'',1,10413788400000,1,1000000,'',''),
(13,1,1577836800000,8835955200000,100,2,2,0,0,'3B751234-DD0D-421B-80A7-5143D3E319CD','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'shirts','S'),
(14,1,1577836800000,8835955200000,100,2,2,0,0,'0A6CB862-F249-4CBF-A636-2477D2CF9CC3','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'shirts','L 大'),
(99,1,1577836800000,8835955200000,100,3,3,0,0,'08B481CE-8ED8-43ED-B74C-3CD4A236A19E','','','',0,0,0,'',900000,0,0,'',0,0,0,1000000,'','');
CREATE TABLE `fences` (
  `event_id` bigint(20) NOT NULL,
  `generation` bigint(20) NOT NULL,
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `fences` VALUES
(1,1228152444090423),
(2,588807363849154),
(3,3428681538768200),
(4,496777015989533),
(5,1029441149775592),
(6,1456239220320558),
(7,0),
(8,2412949267284559),
(9,2108558401102847),
(10,0),
(11,1467001621671808),
(12,4258021182177085),
(13,3086489083019730),
(14,2958109560591245),
(99,3850309332201122);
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
(1,3,1798279795160,'Teapot 茶壶','/pot.png');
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
(10,4,1,1,1,1798279797457);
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
) ENGINE=InnoDB AUTO_INCREMENT=36 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `messages` VALUES
(1,'webhook','0e57bbdf853ac28e779548aa6273bcbe',1,'won',1798279794672,'sent',1798279794758,1,'',0,NULL,NULL),
(2,'webhook','1cfd2a8823b93e786436a773104d1752',1,'won',1798279794680,'sent',1798279794759,1,'',0,NULL,NULL),
(3,'webhook','1cfd2a8823b93e786436a773104d1752',2,'cancelled',1798279794690,'sent',1798279794759,1,'',0,NULL,NULL),
(4,'webhook','cd56ec8f43548d0d3ad34d4cfdba8de4',1,'won',1798279795014,'sent',1798279795274,1,'',0,NULL,NULL),
(5,'webhook','62c997d725f17eba0c74eda55e2f8e97',1,'won',1798279795019,'sent',1798279795274,1,'',0,NULL,NULL),
(6,'webhook','b8a885bc2e941edeafd7b16ce37b6ce5',1,'won',1798279795025,'sent',1798279795274,1,'',0,NULL,NULL),
(7,'webhook','f097bb8006337fae90370bd2d39101a0',1,'unpaid',1798279795123,'sent',1798279795274,1,'',0,NULL,NULL),
(8,'webhook','96a3d4001feb67f0ff5971c48a1098c5',1,'unpaid',1798279795131,'sent',1798279795275,1,'',0,NULL,NULL),
(9,'webhook','609debeb5fdaf8d31c9f20c73b3edafa',1,'unpaid',1798279795138,'sent',1798279795275,1,'',0,NULL,NULL),
(10,'webhook','3b841dbffcfc637ea4ce5d50474dd418',1,'unpaid',1798279795145,'sent',1798279795275,1,'',0,NULL,NULL),
(11,'webhook','cb86af8d93bd018dff162ed2bbe51f8c',1,'unpaid',1798279795151,'sent',1798279795275,1,'',0,NULL,NULL),
(12,'webhook','1848cb0fde6c7c978fe7dd77a2f5f924',1,'unpaid',1798279795154,'sent',1798279795276,1,'',0,NULL,NULL),
(13,'webhook','96a3d4001feb67f0ff5971c48a1098c5',2,'paid',1798279795163,'sent',1798279795286,1,'',0,NULL,NULL),
(14,'webhook','609debeb5fdaf8d31c9f20c73b3edafa',2,'paid',1798279795171,'sent',1798279795286,1,'',0,NULL,NULL),
(15,'webhook','609debeb5fdaf8d31c9f20c73b3edafa',3,'shipped',1798279795179,'sent',1798279795286,1,'',0,NULL,NULL),
(16,'webhook','1848cb0fde6c7c978fe7dd77a2f5f924',2,'cancelled',1798279795185,'sent',1798279795286,1,'',0,NULL,NULL),
(17,'webhook','3b841dbffcfc637ea4ce5d50474dd418',2,'expired',1798279795212,'sent',1798279795287,1,'',0,NULL,NULL),
(18,'webhook','cb86af8d93bd018dff162ed2bbe51f8c',2,'expired',1798279795213,'sent',1798279795287,1,'',0,NULL,NULL),
(19,'webhook','cb86af8d93bd018dff162ed2bbe51f8c',3,'refund_due',1798279795360,'sent',1798279795529,1,'',0,NULL,NULL),
(20,'payment','cb86af8d93bd018dff162ed2bbe51f8c',NULL,'refund_due',1798279795361,'sent',1798279795525,1,'',3,'owed','{\"payment\":\"pay-cb86af8d93bd018dff162ed2bbe51f8c\",\"amount\":990,\"currency\":\"CNY\",\"time\":1798279795357,\"fate\":\"owed\",\"cause\":\"no_unit\",\"state\":\"refund_due\"}'),
(22,'webhook','04fe0db2789926bd73ea1c03d2e7f388',1,'won',1798279795895,'sent',1798279796033,1,'',0,NULL,NULL),
(23,'sms','',NULL,'',1798279795899,'sent',1798279796023,1,'',2,NULL,NULL),
(24,'webhook','26dd6fdd46f27ed0e68aaf01838e7586',1,'won',1798279796333,'sent',1798279796548,1,'',0,NULL,NULL),
(25,'webhook','e4c88c80b7c5a6c1d6fdfde13cef5f63',1,'won',1798279796342,'sent',1798279796548,1,'',0,NULL,NULL),
(26,'webhook','a2cf5ff299a2fea45efa634bc4e7265f',1,'won',1798279796349,'sent',1798279796548,1,'',0,NULL,NULL),
(27,'webhook','13c23ca67c899d28797897a6c57575af',1,'won',1798279796355,'sent',1798279796548,1,'',0,NULL,NULL),
(28,'webhook','4d9e93fff3a64d48f56db2e960280184',1,'won',1798279797118,'sent',1798279797304,1,'',0,NULL,NULL),
(29,'webhook','b43ab56b60928bfecd4a890069733dee',1,'won',1798279797254,'sent',1798279797304,1,'',0,NULL,NULL),
(30,'webhook','2aac646915100cfc02ee0a702855aae9',1,'won',1798279797261,'sent',1798279797304,1,'',0,NULL,NULL),
(31,'webhook','f4dd4a2eddb3cb98b61f1829e776d37e',1,'won',1798279797969,'sent',1798279798066,1,'',0,NULL,NULL),
(32,'webhook','f59e0da7e1320e9d64b9f1c6c14c546d',1,'won',1798279798287,'failed',1798279799327,1,'HTTP status 503',0,NULL,NULL),
(33,'sms','b8a885bc2e941edeafd7b16ce37b6ce5',NULL,'won',1798279798309,'failed',1798279799787,1,'HTTP status 503',1,NULL,NULL),
(34,'webhook','687db7fef5639fed3310aab9cc8f1303',1,'won',1798279800233,'pending',1798279803489,2,'HTTP status 503',0,NULL,NULL),
(35,'sms','687db7fef5639fed3310aab9cc8f1303',NULL,'won',1798279800238,'pending',1798279803494,2,'HTTP status 503',1,NULL,NULL);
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
('1848cb0fde6c7c978fe7dd77a2f5f924',2,1798279795185,'cancelled','buyer','',NULL),
('1cfd2a8823b93e786436a773104d1752',2,1798279794690,'cancelled','admin','Staff 员工',NULL),
('3b841dbffcfc637ea4ce5d50474dd418',2,1798279795212,'expired','reconciler','',NULL),
('609debeb5fdaf8d31c9f20c73b3edafa',2,1798279795171,'paid','admin','',NULL),
('609debeb5fdaf8d31c9f20c73b3edafa',3,1798279795178,'shipped','admin','',NULL),
('96a3d4001feb67f0ff5971c48a1098c5',2,1798279795163,'paid','payment service','',NULL),
('cb86af8d93bd018dff162ed2bbe51f8c',2,1798279795213,'expired','reconciler','',NULL),
('cb86af8d93bd018dff162ed2bbe51f8c',3,1798279795357,'refund_due','payment service','',NULL);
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
) ENGINE=InnoDB AUTO_INCREMENT=28 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `orders` VALUES
(1,'0e57bbdf853ac28e779548aa6273bcbe',1,'70774518-8B08','+8619900000001','+8619900000001','vT366hTkqhQmJOEv','won',1,'70774518-8B08',1,1798279794670,0,'',0,0,NULL),
(2,'1cfd2a8823b93e786436a773104d1752',1,'5B077D68-2244','+8619900000002','+8619900000002','1sIr5YkJnanQiRC8','cancelled',2,'5B077D68-2244',NULL,1798279794678,0,'',0,0,NULL),
(3,'c905a05640c5aa280dfb69d9fd351a59',1,'112585F8-4392','+8619900000003','+8619900000003','hVJYkDMgasB_9-8P','refused',1,NULL,NULL,1798279794791,0,'',0,0,NULL),
(4,'0c2501cfb634cddc8d46f0941264f416',1,'112585F8-4392','+8619900000003','+8619900000003','hVJYkDMgasB_9-8P','refused',1,NULL,NULL,1798279794794,0,'',0,0,NULL),
(5,'326a1e84f0b02efc97e7e0187e014381',1,'112585F8-4392','+8619900000003','+8619900000003','hVJYkDMgasB_9-8P','refused',1,NULL,NULL,1798279794796,0,'',0,0,NULL),
(6,'1046fd763e12a2f18d388fdc4404e4e4',1,'112585F8-4392','+8619900000003','+8619900000003','hVJYkDMgasB_9-8P','refused',1,NULL,NULL,1798279794798,0,'',0,0,NULL),
(7,'cd56ec8f43548d0d3ad34d4cfdba8de4',2,'k7a','+8619900000001','+8619900000001','vT366hTkqhQmJOEv','won',1,'k7a',1,1798279795012,0,'',0,0,NULL),
(8,'62c997d725f17eba0c74eda55e2f8e97',2,'K7A','+8619900000004','+8619900000004','PqdF_tYRNWyB6qE_','won',1,'K7A',1,1798279795018,0,'',0,0,NULL),
(9,'b8a885bc2e941edeafd7b16ce37b6ce5',2,'茶-🍵','+8619900000005','+8619900000005','KwQMYUAU7sstcx2F','won',1,'茶-🍵',1,1798279795023,0,'',0,0,NULL),
(10,'f097bb8006337fae90370bd2d39101a0',3,'FB422071-FE8E','+8619900000006','+8619900000006','TRxWZyYNv3iFn5-0','unpaid',1,'FB422071-FE8E',1,1798279795121,990,'CNY',10413792000000,0,NULL),
(11,'96a3d4001feb67f0ff5971c48a1098c5',3,'B8EF2032-5EE6','+8619900000007','+8619900000007','5VgmKgl387uD5r-w','paid',2,'B8EF2032-5EE6',1,1798279795127,990,'CNY',1800871795130,0,NULL),
(12,'609debeb5fdaf8d31c9f20c73b3edafa',3,'DD96D983-575A','+8619900000008','+8619900000008','O7gd56Gvhe9QgARG','shipped',3,'DD96D983-575A',1,1798279795135,990,'CNY',1800871795137,0,NULL),
(13,'3b841dbffcfc637ea4ce5d50474dd418',3,'4AC5A17B-4E6F','+8619900000009','+8619900000009','SfmfdoWImyS-bigK','expired',2,NULL,NULL,1798279795143,990,'CNY',1,0,NULL),
(14,'cb86af8d93bd018dff162ed2bbe51f8c',3,'319F13EA-17E5','+8619900000010','+8619900000010','u91twl3iiHvLA8GR','refund_due',3,NULL,NULL,1798279795148,990,'CNY',1,0,NULL),
(15,'1848cb0fde6c7c978fe7dd77a2f5f924',3,'A3172DF7-8E8B','+8619900000011','+8619900000011','4Qh5BStV1zcrQrCq','cancelled',2,NULL,NULL,1798279795153,990,'CNY',1800871795154,0,NULL),
(16,'04fe0db2789926bd73ea1c03d2e7f388',4,'D61416DF-9A67','account:277458135357171','+8619900000012','2VWDNKuOYzWYZMwF','won',1,'D61416DF-9A67',1,1798279795893,0,'',0,0,NULL),
(17,'26dd6fdd46f27ed0e68aaf01838e7586',5,'BFC0E32D-BAEE','+8619900000001','+8619900000001','vT366hTkqhQmJOEv','won',1,'BFC0E32D-BAEE',1,1798279796327,0,'',0,0,NULL),
(18,'e4c88c80b7c5a6c1d6fdfde13cef5f63',6,'57196B0B-C6AE','+8619900000001','+8619900000001','vT366hTkqhQmJOEv','won',1,'57196B0B-C6AE',1,1798279796340,0,'',0,0,NULL),
(19,'a2cf5ff299a2fea45efa634bc4e7265f',7,'87ECD36B-E79A','+8619900000001','+8619900000001','vT366hTkqhQmJOEv','won',1,'87ECD36B-E79A',1,1798279796347,0,'',0,0,NULL),
(20,'13c23ca67c899d28797897a6c57575af',7,'5B01F384-E88E','13c23ca67c899d28797897a6c57575af','','','won',1,'5B01F384-E88E',1,1798279796353,0,'',0,0,NULL),
(21,'4d9e93fff3a64d48f56db2e960280184',9,'DD966BD4-A499','+8619900000001','+8619900000001','vT366hTkqhQmJOEv','won',1,'DD966BD4-A499',1,1798279797116,0,'',0,0,NULL),
(22,'b43ab56b60928bfecd4a890069733dee',9,'BCA944A6-2C65','+8619900000017','+8619900000017','uEDaT3KWe-k14pKE','won',1,'BCA944A6-2C65',1,1798279797253,0,'',0,1,NULL),
(23,'2aac646915100cfc02ee0a702855aae9',10,'311CBF5E-2375','+8619900000001','+8619900000001','vT366hTkqhQmJOEv','won',1,'311CBF5E-2375',1,1798279797259,0,'',0,0,NULL),
(24,'f4dd4a2eddb3cb98b61f1829e776d37e',11,'88C2D201-4C53','+8619900000022','+8619900000022','UawWOn1vO8HzLACK','won',1,'88C2D201-4C53',1,1798279797967,0,'',0,1,NULL),
(25,'f59e0da7e1320e9d64b9f1c6c14c546d',13,'81673AAA-5042','+8619900000001','+8619900000001','vT366hTkqhQmJOEv','won',1,'81673AAA-5042',1,1798279798284,0,'',0,0,'shirts	+8619900000001'),
(26,'687db7fef5639fed3310aab9cc8f1303',99,'1F504FBC-BE83','+8619900000024','+8619900000024','wWn-0Ff_TFe3qkIF','won',1,'1F504FBC-BE83',1,1798279800231,0,'',0,0,NULL);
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
('manual:609debeb5fdaf8d31c9f20c73b3edafa','609debeb5fdaf8d31c9f20c73b3edafa',990,'CNY',1798279795172,'applied','609debeb5fdaf8d31c9f20c73b3edafa',0,NULL,NULL),
('pay-96a3d4001feb67f0ff5971c48a1098c5','96a3d4001feb67f0ff5971c48a1098c5',990,'CNY',1798279795164,'applied','96a3d4001feb67f0ff5971c48a1098c5',0,NULL,NULL),
('pay-cb86af8d93bd018dff162ed2bbe51f8c','cb86af8d93bd018dff162ed2bbe51f8c',990,'CNY',1798279795357,'refund_due',NULL,0,NULL,NULL);
CREATE TABLE `reconciler_runs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `started_at_ms` bigint(20) NOT NULL,
  `finished_at_ms` bigint(20) DEFAULT NULL COMMENT 'NULL while it runs, and if it was killed',
  `exit_status` tinyint(4) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `by_start` (`started_at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `reconciler_runs` VALUES
(1,1798279794824,1798279794833,0),
(2,1798279795207,1798279795233,0),
(3,1798279795471,1798279795499,0);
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
(1,1798279795477,1798283395477,1,2,2,0,0,0,0),
(2,1798279795483,1798283395483,1,3,3,0,0,0,0),
(3,1798279795496,1798283395496,1,0,3,0,0,0,0);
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
(1,1,1798279794830,'refunded','112585F8-4392',''),
(2,3,1798279795487,'rebuilt','','its free and counted units do not add up to its stock');
CREATE TABLE `schema_additions` (
  `number` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_additions` VALUES
(7,'007_additions.sql','2026-12-26 10:09:53'),
(10,'010_lanes.sql','2026-12-26 10:09:53'),
(11,'011_generated_codes.sql','2026-12-26 10:09:53'),
(12,'012_typed_payments.sql','2026-12-26 10:09:53'),
(13,'013_ledger.sql','2026-12-26 10:09:53'),
(15,'015_former_titles.sql','2026-12-26 10:09:53'),
(16,'016_codes.sql','2026-12-26 10:09:53'),
(17,'017_lines.sql','2026-12-26 10:09:53');
CREATE TABLE `schema_migrations` (
  `version` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_migrations` VALUES
(1,'001_sales.sql','2026-12-26 10:09:53'),
(2,'002_reconciler.sql','2026-12-26 10:09:53'),
(3,'003_operations.sql','2026-12-26 10:09:53'),
(4,'004_paid_orders.sql','2026-12-26 10:09:53'),
(5,'005_accounts.sql','2026-12-26 10:09:53'),
(6,'006_goods.sql','2026-12-26 10:09:53'),
(7,'in use beyond release 1.0.0','2026-12-26 10:09:56');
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
(1,1,'70774518-8B08',1,1),
(1,2,'5B077D68-2244',2,1),
(1,3,'112585F8-4392',3,1),
(1,4,'D1AAC029-773D',4,1),
(1,5,'76C23C49-E822',5,1),
(2,1,'k7a',1,0),
(2,2,'K7A',2,0),
(2,3,'茶-🍵',3,0),
(2,4,'004417',4,0),
(2,5,'it\'s a\\b',5,0),
(2,6,'É-1',6,0),
(2,7,'é-1',7,0),
(3,1,'FB422071-FE8E',1,1),
(3,2,'B8EF2032-5EE6',2,1),
(3,3,'DD96D983-575A',3,1),
(3,4,'4AC5A17B-4E6F',4,1),
(3,5,'319F13EA-17E5',5,1),
(3,6,'A3172DF7-8E8B',6,1),
(4,1,'D61416DF-9A67',1,1),
(4,2,'F9941904-8506',2,1),
(5,1,'BFC0E32D-BAEE',1,1),
(5,2,'E41B3491-E320',2,1),
(6,1,'57196B0B-C6AE',1,1),
(6,2,'15DD3918-BBEC',2,1),
(7,1,'87ECD36B-E79A',1,1),
(7,2,'5B01F384-E88E',2,1),
(7,3,'FC0FEEDE-DD65',3,1),
(8,1,'52698502-53DF',1,1),
(9,1,'DD966BD4-A499',1,1),
(9,2,'BCA944A6-2C65',2,1),
(10,1,'311CBF5E-2375',1,1),
(11,1,'88C2D201-4C53',1,1),
(12,1,'DBE1B8E3-46F8',1,1),
(13,1,'81673AAA-5042',1,1),
(13,2,'24C6260C-3F25',2,1),
(14,1,'655F8F0C-E5B0',1,1),
(14,2,'FF4863F5-DE29',2,1),
(99,1,'1F504FBC-BE83',1,1),
(99,2,'7D6A723C-DC8C',2,1),
(99,3,'B12B8DBB-B208',3,1);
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
('+8619900000015','275918',5,10413792000000,23);
CREATE TABLE `withdrawn_serials` (
  `event_id` bigint(20) NOT NULL,
  `sequence` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  PRIMARY KEY (`event_id`,`sequence`),
  KEY `by_code` (`event_id`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `withdrawn_serials` VALUES
(1,7,'672D8553-C726');
