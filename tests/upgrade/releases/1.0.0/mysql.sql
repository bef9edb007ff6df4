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
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=ascii COLLATE=ascii_bin;
INSERT INTO `accounts` VALUES
(1,'+8619900000012',1,'$argon2id$v=19$m=65536,t=2,p=1$sOhKiz/QEAjFu8iEyrdNlA$SIXG+FvDP5z/2tcWJbzJTgwfbiT+dECFKTPlIqIvRHo','','none','',1798210725662),
(2,'+8619900000013',1,'7a95931d8cc48d33a167e6df30e416b0','s\'310000','picked','1a2b3c4d',1798210725693),
(3,'+8619900000014',1,'$argon2id$v=19$m=65536,t=2,p=1$wJcjg3Hmv8CB6ta9m7YBHw$x0u8F7+6ODcaPZuR4XZkgOrbTXA55Lio0+INLn05G1E','','picked','1a2b3c4d',1798210725693);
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
(1,1798210722109,'admin','setevent',1,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"batch\":{\"from\":100,\"to\":20},\"stock\":{\"from\":0,\"to\":6},\"cid\":{\"from\":\"\",\"to\":\"spring\"},\"desc\":{\"from\":\"\",\"to\":\"Tea 茶 🍵\"},\"image\":{\"from\":\"\",\"to\":\"/tea.png\"}}'),
(2,1798210722428,'admin','cancel',1,'{\"order\":\"088d19c442923b58ee8522cb21dfa57e\"}'),
(3,1798210722492,'admin','setevent',1,'{\"stock\":{\"from\":6,\"to\":5}}'),
(4,1798210723050,'admin','setevent',2,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000}}'),
(5,1798210723178,'admin','import',2,'{\"stock\":{\"from\":0,\"to\":7}}'),
(6,1798210723384,'admin','goods',0,'{\"name\":{\"from\":\"\",\"to\":\"Teapot 茶壶\"},\"price\":{\"from\":0,\"to\":12000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"desc\":{\"from\":\"\",\"to\":\"Clay\"},\"image\":{\"from\":\"\",\"to\":\"/pot.png\"},\"goods\":1}'),
(7,1798210723438,'admin','setevent',3,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":6},\"goods\":{\"from\":0,\"to\":1},\"price\":{\"from\":0,\"to\":990},\"payWithin\":{\"from\":900000,\"to\":2592000000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"}}'),
(8,1798210723862,'admin','paid',3,'{\"order\":\"37d06dcccc58a69fc2aec57f7cae1171\"}'),
(9,1798210723973,'admin','ship',3,'{\"order\":\"37d06dcccc58a69fc2aec57f7cae1171\"}'),
(10,1798210724279,'admin','pause',3,'{\"paused\":{\"from\":0,\"to\":1}}'),
(11,1798210724390,'admin','resume',3,'{\"paused\":{\"from\":1,\"to\":0}}'),
(12,1798210725696,'admin','import_accounts',0,'{\"added\":2,\"known\":0}'),
(13,1798210726515,'admin','setevent',4,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"buyer\":{\"from\":0,\"to\":1}}'),
(14,1798210727207,'admin','setevent',5,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(15,1798210727463,'admin','setevent',6,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(16,1798210727649,'admin','setevent',7,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(17,1798210727991,'admin','pause',5,'{\"paused\":{\"from\":0,\"to\":1}}'),
(18,1798210728238,'admin','setevent',6,'{\"duration\":{\"from\":8835955200000,\"to\":3600000}}'),
(19,1798210728369,'admin','pause',7,'{\"paused\":{\"from\":0,\"to\":1}}'),
(20,1798210728412,'admin','close',7,'{\"closed\":{\"from\":0,\"to\":1}}'),
(21,1798210728650,'admin','erase',0,'{\"orders\":1}'),
(22,1798210728713,'admin','setevent',8,'{\"effectOn\":{\"from\":0,\"to\":10413792000000},\"duration\":{\"from\":0,\"to\":3600000},\"stock\":{\"from\":0,\"to\":1},\"revealBySms\":{\"from\":0,\"to\":1},\"guard\":{\"from\":0,\"to\":2}}'),
(23,1798210728929,'admin','resend',2,'{\"order\":\"b34e8159ac77d8f12cf5f32e59e5ce2d\"}'),
(24,1798210729171,'admin','setevent',99,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(25,1798210733722,'admin','export',1,'{\"file\":\"orders.jsonl\"}'),
(26,1798210733832,'admin','export',1,'{\"file\":\"unused.jsonl\"}'),
(27,1798210734007,'admin','export',2,'{\"file\":\"orders.jsonl\"}'),
(28,1798210734068,'admin','export',2,'{\"file\":\"unused.jsonl\"}'),
(29,1798210734167,'admin','export',3,'{\"file\":\"orders.jsonl\"}'),
(30,1798210734201,'admin','export',3,'{\"file\":\"unused.jsonl\"}'),
(31,1798210734294,'admin','export',4,'{\"file\":\"orders.jsonl\"}'),
(32,1798210734328,'admin','export',4,'{\"file\":\"unused.jsonl\"}'),
(33,1798210734401,'admin','export',5,'{\"file\":\"orders.jsonl\"}'),
(34,1798210734447,'admin','export',5,'{\"file\":\"unused.jsonl\"}'),
(35,1798210734516,'admin','export',6,'{\"file\":\"orders.jsonl\"}'),
(36,1798210734544,'admin','export',6,'{\"file\":\"unused.jsonl\"}'),
(37,1798210734614,'admin','export',7,'{\"file\":\"orders.jsonl\"}'),
(38,1798210734683,'admin','export',7,'{\"file\":\"unused.jsonl\"}'),
(39,1798210734785,'admin','export',8,'{\"file\":\"orders.jsonl\"}'),
(40,1798210734821,'admin','export',8,'{\"file\":\"unused.jsonl\"}'),
(41,1798210735564,'admin','export',2,'{\"file\":\"orders.csv\"}'),
(42,1798210735616,'admin','export',2,'{\"file\":\"unused.csv\"}');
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
(1,2,1577836800000,8835955200000,20,5,7,0,0,'F69067C4-2FD5-47ED-A50B-5C87D60E75E8','spring','Tea 茶 🍵','/tea.png',0,0,0,'',900000,0,0,''),
(2,2,1577836800000,8835955200000,100,7,7,0,0,'9C75EC58-D82B-4418-B522-59BA36A7E096','','','',0,0,0,'',900000,0,0,''),
(3,4,1577836800000,8835955200000,100,6,6,0,0,'9A122466-74FF-43F2-882A-C50543542E19','','','',0,1,990,'CNY',2592000000,0,0,''),
(4,1,1577836800000,8835955200000,100,2,2,0,0,'B9383586-6FBC-492D-B0C2-DE93304A13C8','','','',0,0,0,'',900000,1,0,''),
(5,3,1577836800000,8835955200000,100,2,2,1,0,'C5FB5E7B-31A8-4D1C-ACEE-466189E1C1D0','','','',0,0,0,'',900000,0,0,''),
(6,2,1577836800000,3600000,100,2,2,0,0,'5F419580-6483-44EE-A7CA-AA146142480B','','','',0,0,0,'',900000,0,0,''),
(7,3,1577836800000,8835955200000,100,3,3,1,1,'F6475F5A-2593-4327-B76F-1638B0A845DF','','','',0,0,0,'',900000,0,0,''),
(8,1,10413792000000,3600000,100,1,1,0,0,'B67F9A07-6C48-48A3-8A41-AB61E05E8F18','','','',1,0,0,'',900000,0,2,'d3935e1be90d365b5c220792ce4944d0'),
(99,1,1577836800000,8835955200000,100,3,3,0,0,'7AE148F6-4F7C-4810-BC2D-93F7CCA69571','','','',0,0,0,'',900000,0,0,'');
CREATE TABLE `fences` (
  `event_id` bigint(20) NOT NULL,
  `generation` bigint(20) NOT NULL,
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `fences` VALUES
(1,2760784704298783),
(2,2784064654661851),
(3,584033832390558),
(4,715350273525766),
(5,1051803062942179),
(6,857328618924092),
(7,0),
(8,1113344363496597),
(99,3568769925973527);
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
(1,'webhook','dcfb4fcb27f8700255076b4e4b80aa71',1,'won',1798210722382,'sent',1798210722623,1,''),
(2,'webhook','088d19c442923b58ee8522cb21dfa57e',1,'won',1798210722398,'sent',1798210722624,1,''),
(3,'webhook','088d19c442923b58ee8522cb21dfa57e',2,'cancelled',1798210722428,'sent',1798210722631,1,''),
(4,'webhook','51e3c112b56698e846f5b6633792be7f',1,'won',1798210723281,'sent',1798210723460,1,''),
(5,'webhook','880cf403af78895cb9768b21d3612dfb',1,'won',1798210723308,'sent',1798210723461,1,''),
(6,'webhook','b34e8159ac77d8f12cf5f32e59e5ce2d',1,'won',1798210723335,'sent',1798210723462,1,''),
(7,'webhook','8d5a6868830e995f569b6a2221930ff0',1,'unpaid',1798210723575,'sent',1798210723776,1,''),
(8,'webhook','0d3cc6fa320daf2ff6ba58f3f1682806',1,'unpaid',1798210723610,'sent',1798210723779,1,''),
(9,'webhook','37d06dcccc58a69fc2aec57f7cae1171',1,'unpaid',1798210723646,'sent',1798210723784,1,''),
(10,'webhook','cf7e5dc17e63902cf5981c195783d0d9',1,'unpaid',1798210723676,'sent',1798210723794,1,''),
(11,'webhook','5f17ae564e86b6e35bd00127a153b53b',1,'unpaid',1798210723700,'sent',1798210723795,1,''),
(12,'webhook','8166c0b45551ded780d0ca56743ca5a9',1,'unpaid',1798210723718,'sent',1798210723796,1,''),
(13,'webhook','0d3cc6fa320daf2ff6ba58f3f1682806',2,'paid',1798210723763,'sent',1798210723838,1,''),
(14,'webhook','37d06dcccc58a69fc2aec57f7cae1171',2,'paid',1798210723857,'sent',1798210724124,1,''),
(15,'webhook','37d06dcccc58a69fc2aec57f7cae1171',3,'shipped',1798210723972,'sent',1798210724126,1,''),
(16,'webhook','8166c0b45551ded780d0ca56743ca5a9',2,'cancelled',1798210724009,'sent',1798210724126,1,''),
(17,'webhook','cf7e5dc17e63902cf5981c195783d0d9',2,'expired',1798210724254,'sent',1798210724417,1,''),
(18,'webhook','5f17ae564e86b6e35bd00127a153b53b',2,'expired',1798210724254,'sent',1798210724417,1,''),
(19,'webhook','5f17ae564e86b6e35bd00127a153b53b',3,'refund_due',1798210724362,'sent',1798210724422,1,''),
(21,'webhook','ceb57f91ea6c9e5efa1d1fa9bfcbbd40',1,'won',1798210726669,'sent',1798210727049,1,''),
(22,'sms','',NULL,'',1798210726698,'sent',1798210726761,1,''),
(23,'webhook','b2ffa5cae84172c25f8fab276ef1a9f5',1,'won',1798210727859,'sent',1798210728135,1,''),
(24,'webhook','bbfe89f53ec8f56dbb5e0b0fe69c7fe2',1,'won',1798210727887,'sent',1798210728136,1,''),
(25,'webhook','62fce6988ad33a676c3b4da891c3536a',1,'won',1798210727915,'sent',1798210728138,1,''),
(26,'webhook','398a3263c2fe571e4a7367d77b166dee',1,'won',1798210727942,'sent',1798210728141,1,''),
(27,'sms','b34e8159ac77d8f12cf5f32e59e5ce2d',NULL,'won',1798210728940,'failed',1798210730088,1,'HTTP status 503'),
(28,'webhook','bb6a2cfd945819c4af538be05b26d0d3',1,'won',1798210735694,'pending',1798210738986,2,'HTTP status 503'),
(29,'sms','bb6a2cfd945819c4af538be05b26d0d3',NULL,'won',1798210735748,'pending',1798210738919,2,'HTTP status 503');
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
('088d19c442923b58ee8522cb21dfa57e',2,1798210722428,'cancelled','admin','Staff 员工',NULL),
('0d3cc6fa320daf2ff6ba58f3f1682806',2,1798210723756,'paid','payment service','',NULL),
('37d06dcccc58a69fc2aec57f7cae1171',2,1798210723855,'paid','admin','',NULL),
('37d06dcccc58a69fc2aec57f7cae1171',3,1798210723967,'shipped','admin','',NULL),
('5f17ae564e86b6e35bd00127a153b53b',2,1798210724254,'expired','reconciler','',NULL),
('5f17ae564e86b6e35bd00127a153b53b',3,1798210724337,'refund_due','payment service','',NULL),
('8166c0b45551ded780d0ca56743ca5a9',2,1798210724008,'cancelled','buyer','',NULL),
('cf7e5dc17e63902cf5981c195783d0d9',2,1798210724253,'expired','reconciler','',NULL);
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
(1,'dcfb4fcb27f8700255076b4e4b80aa71',1,'07BD757F-C788','+8619900000001','+8619900000001','bvxiaZhPFlz1Y2xr','won',1,'07BD757F-C788',1,1798210722369,0,'',0),
(2,'088d19c442923b58ee8522cb21dfa57e',1,'EEFA4C13-FDE1','+8619900000002','+8619900000002','3bMnc2r_yqoAy49i','cancelled',2,'EEFA4C13-FDE1',NULL,1798210722389,0,'',0),
(3,'a497a96aa90d15b042bbd85b09f78af1',1,'FEC9BFFE-EC1F','+8619900000003','+8619900000003','5Q5_WTKs9HuyY5He','refused',1,NULL,NULL,1798210722645,0,'',0),
(4,'1b77a03a443fc474b5fab58b9d0b337c',1,'FEC9BFFE-EC1F','+8619900000003','+8619900000003','5Q5_WTKs9HuyY5He','refused',1,NULL,NULL,1798210722676,0,'',0),
(5,'176266884f0435939c7c114c06cb0ac4',1,'FEC9BFFE-EC1F','+8619900000003','+8619900000003','5Q5_WTKs9HuyY5He','refused',1,NULL,NULL,1798210722686,0,'',0),
(6,'b1c7f790c11937f5351d3317fec08b3b',1,'FEC9BFFE-EC1F','+8619900000003','+8619900000003','5Q5_WTKs9HuyY5He','refused',1,NULL,NULL,1798210722716,0,'',0),
(7,'51e3c112b56698e846f5b6633792be7f',2,'k7a','+8619900000001','+8619900000001','bvxiaZhPFlz1Y2xr','won',1,'k7a',1,1798210723273,0,'',0),
(8,'880cf403af78895cb9768b21d3612dfb',2,'K7A','+8619900000004','+8619900000004','yNJAjOTMhdyF4YLr','won',1,'K7A',1,1798210723301,0,'',0),
(9,'b34e8159ac77d8f12cf5f32e59e5ce2d',2,'茶-🍵','+8619900000005','+8619900000005','QwbSPXnUVLiY-XqV','won',1,'茶-🍵',1,1798210723326,0,'',0),
(10,'8d5a6868830e995f569b6a2221930ff0',3,'6ADBDC92-1D69','+8619900000006','+8619900000006','O7wNpvBH5rYgOPVG','unpaid',1,'6ADBDC92-1D69',1,1798210723570,990,'CNY',10413792000000),
(11,'0d3cc6fa320daf2ff6ba58f3f1682806',3,'722EF6D4-49EC','+8619900000007','+8619900000007','c7NmSxKsBXFzW48X','paid',2,'722EF6D4-49EC',1,1798210723603,990,'CNY',1800802723608),
(12,'37d06dcccc58a69fc2aec57f7cae1171',3,'CF30B13C-74A0','+8619900000008','+8619900000008','afVBA9XXK12DoYc0','shipped',3,'CF30B13C-74A0',1,1798210723634,990,'CNY',1800802723644),
(13,'cf7e5dc17e63902cf5981c195783d0d9',3,'42ED512D-93A3','+8619900000009','+8619900000009','rqzaMklZ1OK1nznq','expired',2,NULL,NULL,1798210723663,990,'CNY',1),
(14,'5f17ae564e86b6e35bd00127a153b53b',3,'22DCE589-7DB5','+8619900000010','+8619900000010','5q6CNAHpDbneVVxH','refund_due',3,NULL,NULL,1798210723692,990,'CNY',1),
(15,'8166c0b45551ded780d0ca56743ca5a9',3,'45595E8C-7486','+8619900000011','+8619900000011','Hks8Uf1r8Sq_7Iyw','cancelled',2,NULL,NULL,1798210723711,990,'CNY',1800802723717),
(16,'ceb57f91ea6c9e5efa1d1fa9bfcbbd40',4,'60A47B20-9460','account:1','+8619900000012','1YFCClNK41LyIwi_','won',1,'60A47B20-9460',1,1798210726661,0,'',0),
(17,'b2ffa5cae84172c25f8fab276ef1a9f5',5,'6282BE0A-D810','+8619900000001','+8619900000001','bvxiaZhPFlz1Y2xr','won',1,'6282BE0A-D810',1,1798210727843,0,'',0),
(18,'bbfe89f53ec8f56dbb5e0b0fe69c7fe2',6,'90CDBB90-0A58','+8619900000001','+8619900000001','bvxiaZhPFlz1Y2xr','won',1,'90CDBB90-0A58',1,1798210727877,0,'',0),
(19,'62fce6988ad33a676c3b4da891c3536a',7,'8481DC2A-DDF3','+8619900000001','+8619900000001','bvxiaZhPFlz1Y2xr','won',1,'8481DC2A-DDF3',1,1798210727909,0,'',0),
(20,'398a3263c2fe571e4a7367d77b166dee',7,'78466DA6-4B06','398a3263c2fe571e4a7367d77b166dee','','','won',1,'78466DA6-4B06',1,1798210727937,0,'',0),
(21,'bb6a2cfd945819c4af538be05b26d0d3',99,'DB7552AB-81F2','+8619900000017','+8619900000017','gJlDLGp75dmWmwU9','won',1,'DB7552AB-81F2',1,1798210735689,0,'',0);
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
('manual:37d06dcccc58a69fc2aec57f7cae1171','37d06dcccc58a69fc2aec57f7cae1171',990,'CNY',1798210723871,'applied','37d06dcccc58a69fc2aec57f7cae1171'),
('pay-0d3cc6fa320daf2ff6ba58f3f1682806','0d3cc6fa320daf2ff6ba58f3f1682806',990,'CNY',1798210723765,'applied','0d3cc6fa320daf2ff6ba58f3f1682806'),
('pay-5f17ae564e86b6e35bd00127a153b53b','5f17ae564e86b6e35bd00127a153b53b',990,'CNY',1798210724337,'refund_due',NULL);
CREATE TABLE `reconciler_runs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `started_at_ms` bigint(20) NOT NULL,
  `finished_at_ms` bigint(20) DEFAULT NULL COMMENT 'NULL while it runs, and if it was killed',
  `exit_status` tinyint(4) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `by_start` (`started_at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `reconciler_runs` VALUES
(1,1798210722878,1798210722983,0),
(2,1798210724135,1798210724264,0),
(3,1798210724510,1798210724658,0);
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
(1,1798210724550,1798214324550,1,2,2,0,0,0,0),
(2,1798210724585,1798214324585,1,3,3,0,0,0,0),
(3,1798210724643,1798214324643,1,3,3,0,0,0,0);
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
(1,1,1798210722937,'refunded','FEC9BFFE-EC1F',''),
(2,3,1798210724572,'rebuilt','','its free and counted units do not add up to its stock');
CREATE TABLE `schema_migrations` (
  `version` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_migrations` VALUES
(1,'001_sales.sql','2026-12-25 14:58:36'),
(2,'002_reconciler.sql','2026-12-25 14:58:37'),
(3,'003_operations.sql','2026-12-25 14:58:37'),
(4,'004_paid_orders.sql','2026-12-25 14:58:37'),
(5,'005_accounts.sql','2026-12-25 14:58:37'),
(6,'006_goods.sql','2026-12-25 14:58:37');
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
(1,1,'07BD757F-C788',1),
(1,2,'EEFA4C13-FDE1',2),
(1,3,'FEC9BFFE-EC1F',3),
(1,4,'1135FC03-9D5C',4),
(1,5,'DBFCEACF-9309',5),
(2,1,'k7a',1),
(2,2,'K7A',2),
(2,3,'茶-🍵',3),
(2,4,'004417',4),
(2,5,'it\'s a\\b',5),
(2,6,'É-1',6),
(2,7,'é-1',7),
(3,1,'6ADBDC92-1D69',1),
(3,2,'722EF6D4-49EC',2),
(3,3,'CF30B13C-74A0',3),
(3,4,'42ED512D-93A3',4),
(3,5,'22DCE589-7DB5',5),
(3,6,'45595E8C-7486',6),
(4,1,'60A47B20-9460',1),
(4,2,'34B49960-AB72',2),
(5,1,'6282BE0A-D810',1),
(5,2,'9871DE77-C758',2),
(6,1,'90CDBB90-0A58',1),
(6,2,'3BC5FE76-AB8C',2),
(7,1,'8481DC2A-DDF3',1),
(7,2,'78466DA6-4B06',2),
(7,3,'93DFCDB0-410E',3),
(8,1,'B8A1F4AB-88D9',1),
(99,1,'DB7552AB-81F2',1),
(99,2,'50E5AEDF-C080',2),
(99,3,'429B1590-5704',3);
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
('+8619900000015','742026',5,10413792000000,22);
CREATE TABLE `withdrawn_serials` (
  `event_id` bigint(20) NOT NULL,
  `sequence` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  PRIMARY KEY (`event_id`,`sequence`),
  KEY `by_code` (`event_id`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `withdrawn_serials` VALUES
(1,7,'D0FACBC8-452D');
