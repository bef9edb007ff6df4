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
(1,'+8619900000012',1,'$argon2id$v=19$m=65536,t=2,p=1$3mizV5tmiwtEtHOh61ABgg$++lAHfAtDpAeBNcXEQ2hNkP5xAf1/u7uDDbuRqpCAcI','','none','',1798210176751),
(2,'+8619900000013',1,'7a95931d8cc48d33a167e6df30e416b0','s\'310000','picked','1a2b3c4d',1798210176807),
(3,'+8619900000014',1,'$argon2id$v=19$m=65536,t=2,p=1$Lj+yCrdBpJfHn4o4n5XKiQ$wRoMU+P61sTrsgxB8u81Lk0KxH+vxLwnq1PlTIeM7Ew','','picked','1a2b3c4d',1798210176807);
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
(1,1798210172983,'admin','setevent',1,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"batch\":{\"from\":100,\"to\":20},\"stock\":{\"from\":0,\"to\":6},\"cid\":{\"from\":\"\",\"to\":\"spring\"},\"desc\":{\"from\":\"\",\"to\":\"Tea 茶 🍵\"},\"image\":{\"from\":\"\",\"to\":\"/tea.png\"}}'),
(2,1798210173311,'admin','cancel',1,'{\"order\":\"3dfa57dc1491f0bd2d142ea4eea19672\"}'),
(3,1798210173402,'admin','setevent',1,'{\"stock\":{\"from\":6,\"to\":5}}'),
(4,1798210173969,'admin','setevent',2,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000}}'),
(5,1798210174137,'admin','import',2,'{\"stock\":{\"from\":0,\"to\":7}}'),
(6,1798210174327,'admin','goods',0,'{\"name\":{\"from\":\"\",\"to\":\"Teapot 茶壶\"},\"price\":{\"from\":0,\"to\":12000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"},\"desc\":{\"from\":\"\",\"to\":\"Clay\"},\"image\":{\"from\":\"\",\"to\":\"/pot.png\"},\"goods\":1}'),
(7,1798210174385,'admin','setevent',3,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":6},\"goods\":{\"from\":0,\"to\":1},\"price\":{\"from\":0,\"to\":990},\"payWithin\":{\"from\":900000,\"to\":2592000000},\"currency\":{\"from\":\"\",\"to\":\"CNY\"}}'),
(8,1798210174760,'admin','paid',3,'{\"order\":\"b24d528079ffa50f562c5e89bc7a6f99\"}'),
(9,1798210174822,'admin','ship',3,'{\"order\":\"b24d528079ffa50f562c5e89bc7a6f99\"}'),
(10,1798210175058,'admin','pause',3,'{\"paused\":{\"from\":0,\"to\":1}}'),
(11,1798210175293,'admin','resume',3,'{\"paused\":{\"from\":1,\"to\":0}}'),
(12,1798210176807,'admin','import_accounts',0,'{\"added\":2,\"known\":0}'),
(13,1798210177465,'admin','setevent',4,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2},\"buyer\":{\"from\":0,\"to\":1}}'),
(14,1798210177848,'admin','setevent',5,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(15,1798210177951,'admin','setevent',6,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":2}}'),
(16,1798210178068,'admin','setevent',7,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(17,1798210178213,'admin','pause',5,'{\"paused\":{\"from\":0,\"to\":1}}'),
(18,1798210178314,'admin','setevent',6,'{\"duration\":{\"from\":8835955200000,\"to\":3600000}}'),
(19,1798210178407,'admin','pause',7,'{\"paused\":{\"from\":0,\"to\":1}}'),
(20,1798210178445,'admin','close',7,'{\"closed\":{\"from\":0,\"to\":1}}'),
(21,1798210178622,'admin','erase',0,'{\"orders\":1}'),
(22,1798210178668,'admin','setevent',8,'{\"effectOn\":{\"from\":0,\"to\":10413792000000},\"duration\":{\"from\":0,\"to\":3600000},\"stock\":{\"from\":0,\"to\":1},\"revealBySms\":{\"from\":0,\"to\":1},\"guard\":{\"from\":0,\"to\":2}}'),
(23,1798210178877,'admin','resend',2,'{\"order\":\"5c3cf12d603f333dc7bec20dcecc6c85\"}'),
(24,1798210179197,'admin','setevent',99,'{\"effectOn\":{\"from\":0,\"to\":1577836800000},\"duration\":{\"from\":0,\"to\":8835955200000},\"stock\":{\"from\":0,\"to\":3}}'),
(25,1798210184419,'admin','export',1,'{\"file\":\"orders.jsonl\"}'),
(26,1798210184525,'admin','export',1,'{\"file\":\"unused.jsonl\"}'),
(27,1798210184682,'admin','export',2,'{\"file\":\"orders.jsonl\"}'),
(28,1798210184724,'admin','export',2,'{\"file\":\"unused.jsonl\"}'),
(29,1798210184786,'admin','export',3,'{\"file\":\"orders.jsonl\"}'),
(30,1798210184852,'admin','export',3,'{\"file\":\"unused.jsonl\"}'),
(31,1798210184951,'admin','export',4,'{\"file\":\"orders.jsonl\"}'),
(32,1798210184988,'admin','export',4,'{\"file\":\"unused.jsonl\"}'),
(33,1798210185046,'admin','export',5,'{\"file\":\"orders.jsonl\"}'),
(34,1798210185073,'admin','export',5,'{\"file\":\"unused.jsonl\"}'),
(35,1798210185109,'admin','export',6,'{\"file\":\"orders.jsonl\"}'),
(36,1798210185144,'admin','export',6,'{\"file\":\"unused.jsonl\"}'),
(37,1798210185223,'admin','export',7,'{\"file\":\"orders.jsonl\"}'),
(38,1798210185258,'admin','export',7,'{\"file\":\"unused.jsonl\"}'),
(39,1798210185362,'admin','export',8,'{\"file\":\"orders.jsonl\"}'),
(40,1798210185420,'admin','export',8,'{\"file\":\"unused.jsonl\"}'),
(41,1798210186334,'admin','export',2,'{\"file\":\"orders.csv\"}'),
(42,1798210186392,'admin','export',2,'{\"file\":\"unused.csv\"}');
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
(1,2,1577836800000,8835955200000,20,5,7,0,0,'68A38AEE-8967-4B9F-9017-64EFFF4245E9','spring','Tea 茶 🍵','/tea.png',0,0,0,'',900000,0,0,''),
(2,2,1577836800000,8835955200000,100,7,7,0,0,'A249D02D-7C67-43D2-8D26-2A2E24B9E21D','','','',0,0,0,'',900000,0,0,''),
(3,4,1577836800000,8835955200000,100,6,6,0,0,'1542BC10-CF15-4C5E-BC57-DBD3772C2B67','','','',0,1,990,'CNY',2592000000,0,0,''),
(4,1,1577836800000,8835955200000,100,2,2,0,0,'CF746923-A4F1-401D-B7A9-462CF811F256','','','',0,0,0,'',900000,1,0,''),
(5,3,1577836800000,8835955200000,100,2,2,1,0,'5EF9C380-9383-4D03-8610-AE27E5326467','','','',0,0,0,'',900000,0,0,''),
(6,2,1577836800000,3600000,100,2,2,0,0,'FE48B238-9F4A-4AAD-B0C3-286D1E76DD5C','','','',0,0,0,'',900000,0,0,''),
(7,3,1577836800000,8835955200000,100,3,3,1,1,'629E4576-F1F7-44FA-B7F3-3DBBBD30E87D','','','',0,0,0,'',900000,0,0,''),
(8,1,10413792000000,3600000,100,1,1,0,0,'994F9B0C-4CFA-4421-B45E-3BBB31F1C583','','','',1,0,0,'',900000,0,2,'3a6586c920c1460f8050fb61df4436b0'),
(99,1,1577836800000,8835955200000,100,3,3,0,0,'25EEAE47-2ED6-44A6-8125-1248DA619D03','','','',0,0,0,'',900000,0,0,'');
CREATE TABLE `fences` (
  `event_id` bigint(20) NOT NULL,
  `generation` bigint(20) NOT NULL,
  PRIMARY KEY (`event_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `fences` VALUES
(1,3349624147345427),
(2,958067524107709),
(3,1192405431397912),
(4,360205094319321),
(5,4025317618677030),
(6,696797658413719),
(7,0),
(8,1090979735454611),
(99,1614436028303925);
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
(1,'webhook','45ebaa7861a27aecb32e349386455941',1,'won',1798210173231,'sent',1798210173389,1,''),
(2,'webhook','3dfa57dc1491f0bd2d142ea4eea19672',1,'won',1798210173263,'sent',1798210173394,1,''),
(3,'webhook','3dfa57dc1491f0bd2d142ea4eea19672',2,'cancelled',1798210173309,'sent',1798210173399,1,''),
(4,'webhook','139bfb43c0ac497cabb568b750851baa',1,'won',1798210174225,'sent',1798210174464,1,''),
(5,'webhook','3661b230374976c7045df3de4291b5aa',1,'won',1798210174259,'sent',1798210174464,1,''),
(6,'webhook','5c3cf12d603f333dc7bec20dcecc6c85',1,'won',1798210174291,'sent',1798210174468,1,''),
(7,'webhook','60616abeafc62e1b7f8735c062412604',1,'unpaid',1798210174529,'sent',1798210174781,1,''),
(8,'webhook','30f2ab82ae95549539a354ece3ca3a04',1,'unpaid',1798210174552,'sent',1798210174782,1,''),
(9,'webhook','b24d528079ffa50f562c5e89bc7a6f99',1,'unpaid',1798210174569,'sent',1798210174788,1,''),
(10,'webhook','7e7063ffc08e703af5417892abfe7fca',1,'unpaid',1798210174597,'sent',1798210174789,1,''),
(11,'webhook','1f80f157171536415539d9c85cfecc34',1,'unpaid',1798210174627,'sent',1798210174790,1,''),
(12,'webhook','e8492f4524a059cccab0ab66a25b5ea9',1,'unpaid',1798210174652,'sent',1798210174795,1,''),
(13,'webhook','30f2ab82ae95549539a354ece3ca3a04',2,'paid',1798210174687,'sent',1798210174813,1,''),
(14,'webhook','b24d528079ffa50f562c5e89bc7a6f99',2,'paid',1798210174757,'sent',1798210174826,1,''),
(15,'webhook','b24d528079ffa50f562c5e89bc7a6f99',3,'shipped',1798210174821,'sent',1798210174840,1,''),
(16,'webhook','e8492f4524a059cccab0ab66a25b5ea9',2,'cancelled',1798210174856,'sent',1798210175140,1,''),
(17,'webhook','7e7063ffc08e703af5417892abfe7fca',2,'expired',1798210175007,'sent',1798210175140,1,''),
(18,'webhook','1f80f157171536415539d9c85cfecc34',2,'expired',1798210175010,'sent',1798210175140,1,''),
(19,'webhook','1f80f157171536415539d9c85cfecc34',3,'refund_due',1798210175241,'sent',1798210175412,1,''),
(21,'webhook','c0b37c56846d3de63a6a52ef09911503',1,'won',1798210177606,'sent',1798210177752,1,''),
(22,'sms','',NULL,'',1798210177639,'sent',1798210177762,1,''),
(23,'webhook','c5f10f306652eb03ef0b1b70a142ee04',1,'won',1798210178150,'sent',1798210178301,1,''),
(24,'webhook','ad7f9e9f128a08dcd16bae037739b5d4',1,'won',1798210178167,'sent',1798210178303,1,''),
(25,'webhook','25e8a39ecc374302e47b0658840d0214',1,'won',1798210178181,'sent',1798210178303,1,''),
(26,'webhook','6f767cbe257fabd37d7dc4ba3aa085bf',1,'won',1798210178190,'sent',1798210178307,1,''),
(27,'sms','5c3cf12d603f333dc7bec20dcecc6c85',NULL,'won',1798210178878,'failed',1798210180076,1,'HTTP status 503'),
(28,'webhook','a255ba179f2d7fef15dd3ff07b0da4e2',1,'won',1798210186565,'pending',1798210189868,2,'HTTP status 503'),
(29,'sms','a255ba179f2d7fef15dd3ff07b0da4e2',NULL,'won',1798210186618,'pending',1798210189677,2,'HTTP status 503');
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
('1f80f157171536415539d9c85cfecc34',2,1798210175010,'expired','reconciler','',NULL),
('1f80f157171536415539d9c85cfecc34',3,1798210175206,'refund_due','payment service','',NULL),
('30f2ab82ae95549539a354ece3ca3a04',2,1798210174687,'paid','payment service','',NULL),
('3dfa57dc1491f0bd2d142ea4eea19672',2,1798210173309,'cancelled','admin','Staff 员工',NULL),
('7e7063ffc08e703af5417892abfe7fca',2,1798210175007,'expired','reconciler','',NULL),
('b24d528079ffa50f562c5e89bc7a6f99',2,1798210174757,'paid','admin','',NULL),
('b24d528079ffa50f562c5e89bc7a6f99',3,1798210174819,'shipped','admin','',NULL),
('e8492f4524a059cccab0ab66a25b5ea9',2,1798210174856,'cancelled','buyer','',NULL);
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
(1,'45ebaa7861a27aecb32e349386455941',1,'7CE5DFD8-1081','+8619900000001','+8619900000001','k_dtoERqwt3bEBI2','won',1,'7CE5DFD8-1081',1,1798210173220,0,'',0),
(2,'3dfa57dc1491f0bd2d142ea4eea19672',1,'7F067573-38EA','+8619900000002','+8619900000002','d9YRKmw0uh7eCF6f','cancelled',2,'7F067573-38EA',NULL,1798210173246,0,'',0),
(3,'136c67f287ec8d0271c46f16da6c8968',1,'92A1CDFB-3E62','+8619900000003','+8619900000003','RIbZ5v-Qpg7ekfzy','refused',1,NULL,NULL,1798210173627,0,'',0),
(4,'97619e8c64a2c4a896c6ef071066da1a',1,'92A1CDFB-3E62','+8619900000003','+8619900000003','RIbZ5v-Qpg7ekfzy','refused',1,NULL,NULL,1798210173655,0,'',0),
(5,'bb1db3db2cd87b7d8dd1650f9023f3e5',1,'92A1CDFB-3E62','+8619900000003','+8619900000003','RIbZ5v-Qpg7ekfzy','refused',1,NULL,NULL,1798210173684,0,'',0),
(6,'d76a367a8d0080748865534c144cb9af',1,'92A1CDFB-3E62','+8619900000003','+8619900000003','RIbZ5v-Qpg7ekfzy','refused',1,NULL,NULL,1798210173702,0,'',0),
(7,'139bfb43c0ac497cabb568b750851baa',2,'k7a','+8619900000001','+8619900000001','k_dtoERqwt3bEBI2','won',1,'k7a',1,1798210174215,0,'',0),
(8,'3661b230374976c7045df3de4291b5aa',2,'K7A','+8619900000004','+8619900000004','zbY-o2r2BNX8DHDX','won',1,'K7A',1,1798210174248,0,'',0),
(9,'5c3cf12d603f333dc7bec20dcecc6c85',2,'茶-🍵','+8619900000005','+8619900000005','5L3YR28Re57OxQbQ','won',1,'茶-🍵',1,1798210174287,0,'',0),
(10,'60616abeafc62e1b7f8735c062412604',3,'5A48D4DF-0538','+8619900000006','+8619900000006','XQFl6qAYkkpbHmjH','unpaid',1,'5A48D4DF-0538',1,1798210174528,990,'CNY',10413792000000),
(11,'30f2ab82ae95549539a354ece3ca3a04',3,'D955233C-B531','+8619900000007','+8619900000007','w6LgDfG7ztgtTklL','paid',2,'D955233C-B531',1,1798210174550,990,'CNY',1800802174551),
(12,'b24d528079ffa50f562c5e89bc7a6f99',3,'FD46A2FE-7675','+8619900000008','+8619900000008','2eHIr9s0hMNdO4bt','shipped',3,'FD46A2FE-7675',1,1798210174566,990,'CNY',1800802174569),
(13,'7e7063ffc08e703af5417892abfe7fca',3,'35BAF4B7-53DD','+8619900000009','+8619900000009','jYAR0DmD4ikxZbLy','expired',2,NULL,NULL,1798210174588,990,'CNY',1),
(14,'1f80f157171536415539d9c85cfecc34',3,'3F69808F-4098','+8619900000010','+8619900000010','_g0aRrk9er8OAPEE','refund_due',3,NULL,NULL,1798210174619,990,'CNY',1),
(15,'e8492f4524a059cccab0ab66a25b5ea9',3,'6AA1338C-966D','+8619900000011','+8619900000011','Y5vUCCB4uIBFU48V','cancelled',2,NULL,NULL,1798210174647,990,'CNY',1800802174652),
(16,'c0b37c56846d3de63a6a52ef09911503',4,'706A4419-0859','account:1','+8619900000012','1YFCClNK41LyIwi_','won',1,'706A4419-0859',1,1798210177596,0,'',0),
(17,'c5f10f306652eb03ef0b1b70a142ee04',5,'05149932-65C9','+8619900000001','+8619900000001','k_dtoERqwt3bEBI2','won',1,'05149932-65C9',1,1798210178147,0,'',0),
(18,'ad7f9e9f128a08dcd16bae037739b5d4',6,'70F0633E-072F','+8619900000001','+8619900000001','k_dtoERqwt3bEBI2','won',1,'70F0633E-072F',1,1798210178161,0,'',0),
(19,'25e8a39ecc374302e47b0658840d0214',7,'1B81C9FC-C554','+8619900000001','+8619900000001','k_dtoERqwt3bEBI2','won',1,'1B81C9FC-C554',1,1798210178178,0,'',0),
(20,'6f767cbe257fabd37d7dc4ba3aa085bf',7,'84B39089-666E','6f767cbe257fabd37d7dc4ba3aa085bf','','','won',1,'84B39089-666E',1,1798210178188,0,'',0),
(21,'a255ba179f2d7fef15dd3ff07b0da4e2',99,'4E38A8A8-C9A0','+8619900000017','+8619900000017','1f7UUdXXWw-m63Sn','won',1,'4E38A8A8-C9A0',1,1798210186546,0,'',0);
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
('manual:b24d528079ffa50f562c5e89bc7a6f99','b24d528079ffa50f562c5e89bc7a6f99',990,'CNY',1798210174765,'applied','b24d528079ffa50f562c5e89bc7a6f99'),
('pay-1f80f157171536415539d9c85cfecc34','1f80f157171536415539d9c85cfecc34',990,'CNY',1798210175207,'refund_due',NULL),
('pay-30f2ab82ae95549539a354ece3ca3a04','30f2ab82ae95549539a354ece3ca3a04',990,'CNY',1798210174693,'applied','30f2ab82ae95549539a354ece3ca3a04');
CREATE TABLE `reconciler_runs` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `started_at_ms` bigint(20) NOT NULL,
  `finished_at_ms` bigint(20) DEFAULT NULL COMMENT 'NULL while it runs, and if it was killed',
  `exit_status` tinyint(4) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `by_start` (`started_at_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `reconciler_runs` VALUES
(1,1798210173855,1798210173924,0),
(2,1798210174942,1798210175032,0),
(3,1798210175459,1798210175577,0);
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
(1,1798210175498,1798213775498,1,2,2,0,0,0,0),
(2,1798210175521,1798213775521,1,3,3,0,0,0,0),
(3,1798210175568,1798213775568,1,0,3,0,0,0,0);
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
(1,1,1798210173902,'refunded','92A1CDFB-3E62',''),
(2,3,1798210175532,'rebuilt','','its free and counted units do not add up to its stock');
CREATE TABLE `schema_migrations` (
  `version` int(11) NOT NULL,
  `name` varchar(255) NOT NULL,
  `applied_at` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `schema_migrations` VALUES
(1,'001_sales.sql','2026-12-25 14:49:26'),
(2,'002_reconciler.sql','2026-12-25 14:49:27'),
(3,'003_operations.sql','2026-12-25 14:49:27'),
(4,'004_paid_orders.sql','2026-12-25 14:49:27'),
(5,'005_accounts.sql','2026-12-25 14:49:27'),
(6,'006_goods.sql','2026-12-25 14:49:27');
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
(1,1,'7CE5DFD8-1081',1),
(1,2,'7F067573-38EA',2),
(1,3,'92A1CDFB-3E62',3),
(1,4,'6BBFC3BF-62F8',4),
(1,5,'1FFE58E2-9871',5),
(2,1,'k7a',1),
(2,2,'K7A',2),
(2,3,'茶-🍵',3),
(2,4,'004417',4),
(2,5,'it\'s a\\b',5),
(2,6,'É-1',6),
(2,7,'é-1',7),
(3,1,'5A48D4DF-0538',1),
(3,2,'D955233C-B531',2),
(3,3,'FD46A2FE-7675',3),
(3,4,'35BAF4B7-53DD',4),
(3,5,'3F69808F-4098',5),
(3,6,'6AA1338C-966D',6),
(4,1,'706A4419-0859',1),
(4,2,'46622355-995A',2),
(5,1,'05149932-65C9',1),
(5,2,'9A79A0F7-DDD0',2),
(6,1,'70F0633E-072F',1),
(6,2,'61BBCDE5-6BC7',2),
(7,1,'1B81C9FC-C554',1),
(7,2,'84B39089-666E',2),
(7,3,'92F1D384-4F94',3),
(8,1,'42C602B0-53E6',1),
(99,1,'4E38A8A8-C9A0',1),
(99,2,'4F2CAD64-8417',2),
(99,3,'98AEB0F1-0586',3);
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
('+8619900000015','774317',5,10413792000000,22);
CREATE TABLE `withdrawn_serials` (
  `event_id` bigint(20) NOT NULL,
  `sequence` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  PRIMARY KEY (`event_id`,`sequence`),
  KEY `by_code` (`event_id`,`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `withdrawn_serials` VALUES
(1,7,'A092013B-AA78');
