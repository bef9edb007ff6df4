#!/bin/bash
# The machine as the installation guide expects it: the stores, and an Apache with a site.
set -eu
: "${SITE:?}" "${CERTIFICATE:?}" "${KEY:?}" "${OTHER_SITE:?}"
[ -e /run/throw-away ] || { echo "This would wreck a real machine." >&2; exit 1; }

# Whatever the real machine has made of its Apache is undone in this copy.
dpkg --purge libapache2-mod-seckill
rm -rf /etc/seckill /usr/local/{bin,share}/seckill* /etc/apache2/sites-enabled/* \
    /etc/apache2/mods-enabled/{mpm_*,oauth2.*,php*,seckill.*} \
    /etc/apache2/mods-available/seckill.*
a2enmod mpm_event
mkdir -p /var/log/apache2
rm -f /var/log/apache2/*

echo "127.0.0.1 localhost $(uname -n) $SITE $OTHER_SITE" >/etc/hosts
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj "/CN=$SITE" \
    -addext "subjectAltName=DNS:$SITE,DNS:$OTHER_SITE" -keyout "$KEY" -out "$CERTIFICATE"
cat "$CERTIFICATE" >>/etc/ssl/certs/ca-certificates.crt
git config --global safe.directory '*'

mkdir /tmp/redis /run/mysqld
printf 'bind 127.0.0.1\ndaemonize yes\ndir /tmp/redis\n' >/tmp/redis/redis.conf
redis-server /tmp/redis/redis.conf
storage=(--no-defaults --datadir=/tmp/mysql --innodb-log-file-size=16M)
mariadb-install-db "${storage[@]}" --skip-test-db
setsid mariadbd "${storage[@]}" --user=root --bind-address=127.0.0.1 &>/tmp/mysql.log &

# None of the real machine's jobs runs here.
mount -t tmpfs -o mode=755 jobs /etc/cron.d
mount -t tmpfs jobs /var/spool/cron/crontabs
: >/etc/crontab

mkdir /var/www/other
echo "Another site." >/var/www/other/index.html
cat >/etc/apache2/sites-available/www.conf <<EOF
<VirtualHost *:443>
    ServerName $OTHER_SITE
    DocumentRoot /var/www/other
    SSLEngine On
    SSLCertificateFile $CERTIFICATE
    SSLCertificateKeyFile $KEY
</VirtualHost>
EOF
a2enmod ssl
a2ensite www
service apache2 start
mariadb-admin --wait=30 ping
