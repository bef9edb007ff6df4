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
) ENGINE=InnoDB AUTO_INCREMENT=4173563946881749 DEFAULT CHARSET=ascii COLLATE=ascii_bin;
INSERT INTO `accounts` VALUES
(1102436114771999,'+8619900000013',1,'7a95931d8cc48d33a167e6df30e416b0','s\'310000','picked','1a2b3c4d',1798234384215),
(3441200900274808,'+8619900000012',1,'$argon2id$v=19$m=65536,t=2,p=1$OhsAAuBkDjE07a561EW/PA$hKaborK+/9LYROBGTG6msDyR4NPH1P7FYya2Raglzyo','','none','',1798234384209),
(4173563946881748,'+8619900000014',1,'$argon2id$v=19$m=65536,t=2,p=1$AQOqUfRdgQ197c1PnUejkw$Z1tsk875Osjfj6CLvkj7+hmnMBinYEtL9HZ2JJkRn60','','picked','1a2b3c4d',1798234384215);
CREATE TABLE `audit` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `at_ms` bigint(20) NOT NULL,
  `actor` varchar(255) NOT NULL,
  `action` varchar(16) NOT NULL,
  `event_id` bigint(20) NOT NULL COMMENT '0 for none',
  `detail` mediumtext NOT NULL COMMENT 'a JSON object',
  PRIMARY KEY (`id`),
  KEY `by_event` (`event_id`)
) ENGINE=InnoDB AUTO_INCREMENT=44 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `audit` VALUES
(1,1798234381919,'admin','setevent',1,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"batch\":{\"from\":100,\"to\":20},\"stock\":{\"from\":0,\"to\":6},\"desc\":{\"from\":\"\",\"to\":\"Tea 茶 🍵\"},\"image\":{\"from\":\"\",\"to\":\"/tea.png\"},\"cid\":{\"from\":\"\",\"to\":\"spring\"}}'),
(2,1798234382633,'admin','cancel',1,'{\"order\":\"0215d85f80a20de429c2359f9f00c978\"}'),
(3,1798234382669,'admin','setevent',1,'{\"stock\":{\"from\":6,\"to\":5}}'),
(4,1798234382836,'admin','setevent',2,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000}}'),
(5,1798234382953,'admin','import',2,'{\"stock\":{\"from\":0,\"to\":7}}'),
(6,1798234383102,'admin','goods',0,'{\"name\":{\"from\":\"\",\"to\":\"Teapot 茶壶\"},\"price\":{\"from\":0,\"to\":12000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"desc\":{\"from\":\"\",\"to\":\"Clay\"},\"image\":{\"from\":\"\",\"to\":\"/pot.png\"},\"goods\":1}'),
(7,1798234383145,'admin','setevent',3,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":6},\"goods\":{\"from\":0,\"to\":1},\"price\":{\"from\":0,\"to\":990},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"payWithin\":{\"from\":900000,\"to\":2592000000}}'),
(8,1798234383343,'admin','goods',0,'{\"name\":{\"from\":\"Teapot 茶壶\",\"to\":\"Clay teapot 紫砂壶\"},\"goods\":1}'),
(9,1798234383365,'admin','paid',3,'{\"order\":\"dab4e584c2e1dad0bf6de50fb5832a16\"}'),
(10,1798234383384,'admin','ship',3,'{\"order\":\"dab4e584c2e1dad0bf6de50fb5832a16\"}'),
(11,1798234383511,'admin','pause',3,'{\"paused\":{\"from\":0,\"to\":1}}'),
(12,1798234383619,'admin','resume',3,'{\"paused\":{\"from\":1,\"to\":0}}'),
(13,1798234384215,'admin','import_accounts',0,'{\"added\":2,\"known\":0}'),
(14,1798234384419,'admin','setevent',4,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"buyer\":{\"from\":\"phone\",\"to\":\"account\"}}'),
(15,1798234384769,'admin','setevent',5,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(16,1798234384862,'admin','setevent',6,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(17,1798234384982,'admin','setevent',7,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(18,1798234385114,'admin','pause',5,'{\"paused\":{\"from\":0,\"to\":1}}'),
(19,1798234385203,'admin','setevent',6,'{\"duration\":{\"from\":8835955200000,\"to\":3600000}}'),
(20,1798234385314,'admin','pause',7,'{\"paused\":{\"from\":0,\"to\":1}}'),
(21,1798234385412,'admin','close',7,'{\"closed\":{\"from\":0,\"to\":1}}'),
(22,1798234385538,'admin','erase',0,'{\"orders\":1}'),
(23,1798234385547,'admin','setevent',8,'{\"effectOn\":{\"from\":0,\"to\":10413792000000},\"duration\":{\"from\":0,\"to\":3600000},\"stock\":{\"from\":0,\"to\":1},\"reveal\":{\"from\":\"reply\",\"to\":\"sms\"},\"guard\":{\"from\":\"none\",\"to\":\"captcha\"}}'),
(24,1798234385648,'admin','resend',2,'{\"order\":\"39a75a89ba4034c98f0ac6ea72edf22c\"}'),
(25,1798234385722,'admin','setevent',99,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(26,1798234386092,'admin','export',1,'{\"file\":\"orders.jsonl\"}'),
(27,1798234386112,'admin','export',1,'{\"file\":\"unused.jsonl\"}'),
(28,1798234386144,'admin','export',2,'{\"file\":\"orders.jsonl\"}'),
(29,1798234386159,'admin','export',2,'{\"file\":\"unused.jsonl\"}'),
(30,1798234386175,'admin','export',3,'{\"file\":\"orders.jsonl\"}'),
(31,1798234386188,'admin','export',3,'{\"file\":\"unused.jsonl\"}'),
(32,1798234386206,'admin','export',4,'{\"file\":\"orders.jsonl\"}'),
(33,1798234386215,'admin','export',4,'{\"file\":\"unused.jsonl\"}'),
(34,1798234386225,'admin','export',5,'{\"file\":\"orders.jsonl\"}'),
(35,1798234386233,'admin','export',5,'{\"file\":\"unused.jsonl\"}'),
(36,1798234386247,'admin','export',6,'{\"file\":\"orders.jsonl\"}'),
(37,1798234386257,'admin','export',6,'{\"file\":\"unused.jsonl\"}'),
(38,1798234386270,'admin','export',7,'{\"file\":\"orders.jsonl\"}'),
(39,1798234386279,'admin','export',7,'{\"file\":\"unused.jsonl\"}'),
(40,1798234386288,'admin','export',8,'{\"file\":\"orders.jsonl\"}'),
(41,1798234386294,'admin','export',8,'{\"file\":\"unused.jsonl\"}'),
(42,1798234386410,'admin','export',2,'{\"file\":\"orders.csv\"}'),
(43,1798234386417,'admin','export',2,'{\"file\":\"unused.csv\"}');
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
(1,2,1577836800000,8835955200000,20,5,7,0,0,'22AFDFBE-C9E5-4F29-8BDA-5426D26A442A','spring','Tea 茶 🍵','/tea.png',0,0,0,'',900000,0,0,''),
(2,2,1577836800000,8835955200000,100,7,7,0,0,'AED4A850-14DE-4254-B7DD-A13A231BEC31','','','',0,0,0,'',900000,0,0,''),
(3,4,1577836800000,8835955200000,100,6,6,0,0,'B4E442E0-E02A-4644-9CC6-7054EAFA1880','','','',0,1,990,'CNY',2592000000,0,0,''),
(4,1,1577836800000,8835955200000,100,2,2,0,0,'8868CD99-B0A2-420C-B8E2-2D6DBBCCCA10','','','',0,0,0,'',900000,1,0,''),
(5,3,1577836800000,8835955200000,100,2,2,1,0,'E2D94C78-64B9-41C1-ABE6-2C3B53651622','','','',0,0,0,'',900000,0,0,''),
(6,2,1577836800000,3600000,100,2,2,0,0,'A05E341C-AD45-435F-A5B9-C190C46E0FAD','','','',0,0,0,'',900000,0,0,''),
(7,3,1577836800000,8835955200000,100,3,3,1,1,'9C865B2B-AD21-4FEA-9B93-19B9D36C4329','','','',0,0,0,'',900000,0,0,''),
(8,1,10413792000000,3600000,100,1,1,0,0,'AB15E012-5A2F-47AF-A2DB-BA26FB5FF340','','','',1,0,0,'',900000,0,2,'5b7b223a0867c060a861bbbd5f4a58db'),
(99,1,1577836800000,8835955200000,100,3,3,0,0,'458020D4-1E39-4A48-BE9D-5D7E12985ACE','','','',0,0,0,'',900000,0,0,'');
CREATE TABLE `fences` (
  `event_id` bigint(20) NOT NULL,
  `generation` bigint(20) NOT NULL,
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `fences` VALUES
(1,3519990816727612),
(2,4312879241248314),
(3,650405866405641),
(4,348298092283056),
(5,1716115918472965),
(6,3205447515201848),
(7,0),
(8,243497752898774),
(99,4466914140512114);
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
(1,3,1798234383343,'Teapot 茶壶','/pot.png');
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
) ENGINE=InnoDB AUTO_INCREMENT=31 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `messages` VALUES
(1,'webhook','01df01bbbe56c08ff2b7f5ce600f2982',1,'won',1798234382618,'sent',1798234382657,1,'',0,NULL,NULL),
(2,'webhook','0215d85f80a20de429c2359f9f00c978',1,'won',1798234382625,'sent',1798234382657,1,'',0,NULL,NULL),
(3,'webhook','0215d85f80a20de429c2359f9f00c978',2,'cancelled',1798234382633,'sent',1798234382658,1,'',0,NULL,NULL),
(4,'webhook','2d907da3dbe8eda2f7807bb2a8c5723e',1,'won',1798234383072,'sent',1798234383182,1,'',0,NULL,NULL),
(5,'webhook','c5300be61688dcb33b02e193401a5252',1,'won',1798234383082,'sent',1798234383182,1,'',0,NULL,NULL),
(6,'webhook','39a75a89ba4034c98f0ac6ea72edf22c',1,'won',1798234383091,'sent',1798234383183,1,'',0,NULL,NULL),
(7,'webhook','182f2e16c95ace71a4c5626854652e63',1,'unpaid',1798234383267,'sent',1798234383446,1,'',0,NULL,NULL),
(8,'webhook','81f8c4a93e33dd442b40a74a0a5db1c4',1,'unpaid',1798234383288,'sent',1798234383446,1,'',0,NULL,NULL),
(9,'webhook','dab4e584c2e1dad0bf6de50fb5832a16',1,'unpaid',1798234383300,'sent',1798234383446,1,'',0,NULL,NULL),
(10,'webhook','3b01da9a8a7618595e03794dee85a873',1,'unpaid',1798234383304,'sent',1798234383447,1,'',0,NULL,NULL),
(11,'webhook','a37b2dab1ee9977d35f8f57299cdec49',1,'unpaid',1798234383308,'sent',1798234383447,1,'',0,NULL,NULL),
(12,'webhook','01cf333db8b150c2caaaeb2cd4584ce5',1,'unpaid',1798234383315,'sent',1798234383455,1,'',0,NULL,NULL),
(13,'webhook','81f8c4a93e33dd442b40a74a0a5db1c4',2,'paid',1798234383347,'sent',1798234383455,1,'',0,NULL,NULL),
(14,'webhook','dab4e584c2e1dad0bf6de50fb5832a16',2,'paid',1798234383358,'sent',1798234383455,1,'',0,NULL,NULL),
(15,'webhook','dab4e584c2e1dad0bf6de50fb5832a16',3,'shipped',1798234383384,'sent',1798234383455,1,'',0,NULL,NULL),
(16,'webhook','01cf333db8b150c2caaaeb2cd4584ce5',2,'cancelled',1798234383395,'sent',1798234383469,1,'',0,NULL,NULL),
(17,'webhook','3b01da9a8a7618595e03794dee85a873',2,'expired',1798234383435,'sent',1798234383470,1,'',0,NULL,NULL),
(18,'webhook','a37b2dab1ee9977d35f8f57299cdec49',2,'expired',1798234383435,'sent',1798234383470,1,'',0,NULL,NULL),
(19,'webhook','a37b2dab1ee9977d35f8f57299cdec49',3,'refund_due',1798234383605,'sent',1798234383735,1,'',0,NULL,NULL),
(20,'payment','a37b2dab1ee9977d35f8f57299cdec49',NULL,'refund_due',1798234383606,'sent',1798234383675,1,'',3,'owed','{\"payment\":\"pay-a37b2dab1ee9977d35f8f57299cdec49\",\"amount\":990,\"currency\":\"CNY\",\"time\":1798234383595,\"fate\":\"owed\",\"cause\":\"no_unit\",\"state\":\"refund_due\"}'),
(22,'webhook','c32551a6ac6df85fcd4e53d7b12ae60b',1,'won',1798234384550,'sent',1798234384745,1,'',0,NULL,NULL),
(23,'sms','',NULL,'',1798234384555,'sent',1798234384699,1,'',2,NULL,NULL),
(24,'webhook','ad4689f02a935858be3a714b8e654770',1,'won',1798234385088,'sent',1798234385253,1,'',0,NULL,NULL),
(25,'webhook','b0a3a8ac65d4692f4920b729380dac19',1,'won',1798234385094,'sent',1798234385253,1,'',0,NULL,NULL),
(26,'webhook','a675f42ef8ba39f9056cc359b8fcf9a9',1,'won',1798234385096,'sent',1798234385254,1,'',0,NULL,NULL),
(27,'webhook','6f22e80fd1211c380e724cdc20602450',1,'won',1798234385102,'sent',1798234385254,1,'',0,NULL,NULL),
(28,'sms','39a75a89ba4034c98f0ac6ea72edf22c',NULL,'won',1798234385649,'failed',1798234386691,1,'HTTP status 503',1,NULL,NULL),
(29,'webhook','c933680404e3a92c6b6f78b12f5680e7',1,'won',1798234386445,'pending',1798234389545,2,'HTTP status 503',0,NULL,NULL),
(30,'sms','c933680404e3a92c6b6f78b12f5680e7',NULL,'won',1798234386449,'pending',1798234389568,2,'HTTP status 503',1,NULL,NULL);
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
('01cf333db8b150c2caaaeb2cd4584ce5',2,1798234383394,'cancelled','buyer','',NULL),
('0215d85f80a20de429c2359f9f00c978',2,1798234382633,'cancelled','admin','Staff 员工',NULL),
('3b01da9a8a7618595e03794dee85a873',2,1798234383434,'expired','reconciler','',NULL),
('81f8c4a93e33dd442b40a74a0a5db1c4',2,1798234383347,'paid','payment service','',NULL),
('a37b2dab1ee9977d35f8f57299cdec49',2,1798234383435,'expired','reconciler','',NULL),
('a37b2dab1ee9977d35f8f57299cdec49',3,1798234383595,'refund_due','payment service','',NULL),
('dab4e584c2e1dad0bf6de50fb5832a16',2,1798234383358,'paid','admin','',NULL),
('dab4e584c2e1dad0bf6de50fb5832a16',3,1798234383382,'shipped','admin','',NULL);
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
(1,'01df01bbbe56c08ff2b7f5ce600f2982',1,'A076680F-343E','+8619900000001','+8619900000001','qScCM438E6Plh8HO','won',1,'A076680F-343E',1,1798234382616,0,'',0),
(2,'0215d85f80a20de429c2359f9f00c978',1,'97E0E489-EEA4','+8619900000002','+8619900000002','ewsYjo42na1N5DT_','cancelled',2,'97E0E489-EEA4',NULL,1798234382623,0,'',0),
(3,'1cba5f045a66c7a81577ac3f9fdfed89',1,'1774261B-1561','+8619900000003','+8619900000003','6SRSlNUtw9k8jTbO','refused',1,NULL,NULL,1798234382745,0,'',0),
(4,'d09b898b3a966880b3b5a625a561786d',1,'1774261B-1561','+8619900000003','+8619900000003','6SRSlNUtw9k8jTbO','refused',1,NULL,NULL,1798234382749,0,'',0),
(5,'eebb4e7e4b72651f56ad7689066954d1',1,'1774261B-1561','+8619900000003','+8619900000003','6SRSlNUtw9k8jTbO','refused',1,NULL,NULL,1798234382753,0,'',0),
(6,'dc5e784ed9de08e8f16101557e74f87c',1,'1774261B-1561','+8619900000003','+8619900000003','6SRSlNUtw9k8jTbO','refused',1,NULL,NULL,1798234382755,0,'',0),
(7,'2d907da3dbe8eda2f7807bb2a8c5723e',2,'k7a','+8619900000001','+8619900000001','qScCM438E6Plh8HO','won',1,'k7a',1,1798234383066,0,'',0),
(8,'c5300be61688dcb33b02e193401a5252',2,'K7A','+8619900000004','+8619900000004','WHg8lWVE8OYBRaRs','won',1,'K7A',1,1798234383080,0,'',0),
(9,'39a75a89ba4034c98f0ac6ea72edf22c',2,'茶-🍵','+8619900000005','+8619900000005','hOgXgX4qOku5HdOo','won',1,'茶-🍵',1,1798234383090,0,'',0),
(10,'182f2e16c95ace71a4c5626854652e63',3,'131C837A-86E2','+8619900000006','+8619900000006','ELi_4F_8P6gmkGn7','unpaid',1,'131C837A-86E2',1,1798234383265,990,'CNY',10413792000000),
(11,'81f8c4a93e33dd442b40a74a0a5db1c4',3,'DA78AE6D-3DC6','+8619900000007','+8619900000007','S1F6VXNmo1WicsOq','paid',2,'DA78AE6D-3DC6',1,1798234383282,990,'CNY',1800826383287),
(12,'dab4e584c2e1dad0bf6de50fb5832a16',3,'A1DB23AB-C7AC','+8619900000008','+8619900000008','XjsTu1GC3RcKyIVI','shipped',3,'A1DB23AB-C7AC',1,1798234383299,990,'CNY',1800826383300),
(13,'3b01da9a8a7618595e03794dee85a873',3,'1DBE630E-BB0A','+8619900000009','+8619900000009','w41r7RUCb_xfrhTF','expired',2,NULL,NULL,1798234383303,990,'CNY',1),
(14,'a37b2dab1ee9977d35f8f57299cdec49',3,'D9989E8F-A844','+8619900000010','+8619900000010','VX60BHJEUK5g1i40','refund_due',3,NULL,NULL,1798234383307,990,'CNY',1),
(15,'01cf333db8b150c2caaaeb2cd4584ce5',3,'39A2B886-7C69','+8619900000011','+8619900000011','sSx-rAr4xbXeyezE','cancelled',2,NULL,NULL,1798234383314,990,'CNY',1800826383315),
(16,'c32551a6ac6df85fcd4e53d7b12ae60b',4,'75F45CDF-A3C6','account:3441200900274808','+8619900000012','kQTaB_LXyVo0NCw-','won',1,'75F45CDF-A3C6',1,1798234384549,0,'',0),
(17,'ad4689f02a935858be3a714b8e654770',5,'41F49282-EFD8','+8619900000001','+8619900000001','qScCM438E6Plh8HO','won',1,'41F49282-EFD8',1,1798234385088,0,'',0),
(18,'b0a3a8ac65d4692f4920b729380dac19',6,'2E06CB1A-D381','+8619900000001','+8619900000001','qScCM438E6Plh8HO','won',1,'2E06CB1A-D381',1,1798234385094,0,'',0),
(19,'a675f42ef8ba39f9056cc359b8fcf9a9',7,'77DD8939-75AA','+8619900000001','+8619900000001','qScCM438E6Plh8HO','won',1,'77DD8939-75AA',1,1798234385096,0,'',0),
(20,'6f22e80fd1211c380e724cdc20602450',7,'C1F6BFC2-0A30','6f22e80fd1211c380e724cdc20602450','','','won',1,'C1F6BFC2-0A30',1,1798234385102,0,'',0),
(21,'c933680404e3a92c6b6f78b12f5680e7',99,'0DBAAA45-F2CC','+8619900000017','+8619900000017','bGZ3ujhIWvhz44t7','won',1,'0DBAAA45-F2CC',1,1798234386440,0,'',0);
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
('manual:dab4e584c2e1dad0bf6de50fb5832a16','dab4e584c2e1dad0bf6de50fb5832a16',990,'CNY',1798234383365,'applied','dab4e584c2e1dad0bf6de50fb5832a16',0,NULL,NULL),
('pay-81f8c4a93e33dd442b40a74a0a5db1c4','81f8c4a93e33dd442b40a74a0a5db1c4',990,'CNY',1798234383347,'applied','81f8c4a93e33dd442b40a74a0a5db1c4',0,NULL,NULL),
('pay-a37b2dab1ee9977d35f8f57299cdec49','a37b2dab1ee9977d35f8f57299cdec49',990,'CNY',1798234383595,'refund_due',NULL,0,NULL,NULL);
CREATE TABLE `reconciler_runs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `started_at_ms` bigint(20) NOT NULL,
  `finished_at_ms` bigint(20) DEFAULT NULL COMMENT 'NULL while it runs, and if it was killed',
  `exit_status` tinyint(4) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `by_start` (`started_at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `reconciler_runs` VALUES
(1,1798234382797,1798234382817,0),
(2,1798234383419,1798234383502,0),
(3,1798234383740,1798234383796,0);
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
(1,1798234383753,1798237983753,1,2,2,0,0,0,0),
(2,1798234383761,1798237983761,1,3,3,0,0,0,0),
(3,1798234383792,1798237983792,1,0,3,0,0,0,0);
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
(1,1,1798234382809,'refunded','1774261B-1561',''),
(2,3,1798234383779,'rebuilt','','its free and counted units do not add up to its stock');
CREATE TABLE `schema_additions` (
  `number` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_additions` VALUES
(7,'007_additions.sql','2026-12-25 21:33:01'),
(10,'010_lanes.sql','2026-12-25 21:33:01'),
(11,'011_generated_codes.sql','2026-12-25 21:33:01'),
(12,'012_typed_payments.sql','2026-12-25 21:33:01'),
(13,'013_ledger.sql','2026-12-25 21:33:01'),
(15,'015_former_titles.sql','2026-12-25 21:33:01'),
(16,'016_codes.sql','2026-12-25 21:33:01');
CREATE TABLE `schema_migrations` (
  `version` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_migrations` VALUES
(1,'001_sales.sql','2026-12-25 21:33:01'),
(2,'002_reconciler.sql','2026-12-25 21:33:01'),
(3,'003_operations.sql','2026-12-25 21:33:01'),
(4,'004_paid_orders.sql','2026-12-25 21:33:01'),
(5,'005_accounts.sql','2026-12-25 21:33:01'),
(6,'006_goods.sql','2026-12-25 21:33:01');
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
(1,1,'A076680F-343E',1,1),
(1,2,'97E0E489-EEA4',2,1),
(1,3,'1774261B-1561',3,1),
(1,4,'6EFCEE55-C079',4,1),
(1,5,'793D0E72-967F',5,1),
(2,1,'k7a',1,0),
(2,2,'K7A',2,0),
(2,3,'茶-🍵',3,0),
(2,4,'004417',4,0),
(2,5,'it\'s a\\b',5,0),
(2,6,'É-1',6,0),
(2,7,'é-1',7,0),
(3,1,'131C837A-86E2',1,1),
(3,2,'DA78AE6D-3DC6',2,1),
(3,3,'A1DB23AB-C7AC',3,1),
(3,4,'1DBE630E-BB0A',4,1),
(3,5,'D9989E8F-A844',5,1),
(3,6,'39A2B886-7C69',6,1),
(4,1,'75F45CDF-A3C6',1,1),
(4,2,'8B1740BA-E164',2,1),
(5,1,'41F49282-EFD8',1,1),
(5,2,'E1E8A0BB-4134',2,1),
(6,1,'2E06CB1A-D381',1,1),
(6,2,'714FB6A1-D59D',2,1),
(7,1,'77DD8939-75AA',1,1),
(7,2,'C1F6BFC2-0A30',2,1),
(7,3,'ED4B9858-2902',3,1),
(8,1,'71381B97-B460',1,1),
(99,1,'0DBAAA45-F2CC',1,1),
(99,2,'5F1FC424-11C9',2,1),
(99,3,'C3AB0590-2538',3,1);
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
('+8619900000015','253845',5,10413792000000,23);
CREATE TABLE `withdrawn_serials` (
  `event_id` bigint(20) NOT NULL,
  `sequence` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  PRIMARY KEY (`event_id`,`sequence`),
  KEY `by_code` (`event_id`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `withdrawn_serials` VALUES
(1,7,'B9E14C96-6E81');
