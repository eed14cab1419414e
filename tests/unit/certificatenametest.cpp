#include "core/threads/threads.h"
#include "core/transport/duplex.h"
#include "core/transport/httpreply.h"
#include "tests/support/sandbox.h"

#include <QSslKey>
#include <QSslServer>
#include <QSslSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

// A certificate is valid for its alternative names alone, and a server without the name hears no request.
class CertificateNameTest : public QObject
{
    Q_OBJECT

private slots:
    void onEveryPath_data()
    {
        QTest::addColumn<QByteArray>("commonName");
        QTest::addColumn<QByteArray>("names");
        QTest::addColumn<QString>("host");
        QTest::addColumn<QString>("serverName");
        QTest::addColumn<bool>("isValid");
        const auto row = [](const char *title, const char *commonName, const char *names, const QString &wanted,
                            bool isValid) {
            const bool isHost = wanted == "localhost"_L1 || wanted == "127.0.0.1"_L1;
            QTest::newRow(title) << QByteArray(commonName) << QByteArray(names) << (isHost ? wanted : u"127.0.0.1"_s)
                                 << (isHost ? QString() : wanted) << isValid;
        };
        row("host", "x", "DNS:localhost", u"localhost"_s, true);
        row("address", "x", "IP:127.0.0.1", u"127.0.0.1"_s, true);
        row("IPv6 in brackets", "x", "IP:2001:db8::1", u"[2001:db8:0::1]"_s, true);
        row("case and final dot", "x", "DNS:Api.test", u"API.test."_s, true);
        row("wildcard", "x", "DNS:*.test", u"api.test"_s, true);
        row("common name as tls-server-name", "lab", "DNS:api.test", u"lab"_s, false);
        row("common name as host", "localhost", "DNS:api.test", u"localhost"_s, false);
        row("common name alone", "localhost", "", u"localhost"_s, false);
        row("common name as address", "127.0.0.1", "DNS:api.test", u"127.0.0.1"_s, false);
        row("address listed as a name", "x", "DNS:127.0.0.1", u"127.0.0.1"_s, false);
        row("wildcard in a label", "x", "DNS:a*.lab.test", u"api.lab.test"_s, false);
        row("wildcard for two labels", "x", "DNS:*.test", u"api.lab.test"_s, false);
    }

    void onEveryPath()
    {
        QFETCH(QByteArray, commonName);
        QFETCH(QByteArray, names);
        QFETCH(QString, host);
        QFETCH(QString, serverName);
        QFETCH(bool, isValid);
        const Sandbox sandbox;
        const QByteArray pem =
            sandbox.shell("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN="
                          + commonName + (names.isEmpty() ? ""_ba : " -addext 'subjectAltName=" + names + '\''));
        QSslConfiguration own = QSslConfiguration::defaultConfiguration();
        own.setLocalCertificate(QSslCertificate(pem));
        own.setPrivateKey(QSslKey(pem, QSsl::Ec));
        own.setPeerVerifyMode(QSslSocket::VerifyNone);
        QSslServer server;
        server.setSslConfiguration(own);
        QVERIFY(server.listen(QHostAddress::LocalHost));
        QByteArray heard;
        int open = 0;
        const QObject listener;
        connect(&server, &QSslServer::startedEncryptionHandshake, &listener, [&](QSslSocket *client) {
            ++open;
            connect(client, &QSslSocket::disconnected, &listener, [&open] { --open; });
            connect(client, &QSslSocket::readyRead, &listener, [&heard, client] {
                heard += client->readAll();
                client->write("HTTP/1.1 403 Heard\r\nContent-Length: 0\r\n\r\n");
                client->disconnectFromHost();
            });
        });

        Transport::Options options{QUrl(u"https://%1:%2"_s.arg(host).arg(server.serverPort()))};
        options.tls.authorities = {own.localCertificate()};
        options.tls.serverName = serverName;
        for (const QByteArray &path : {"HTTP"_ba, "WebSocket"_ba, "SPDY"_ba, "bridged"_ba, "proxy"_ba}) {
            if (path == "proxy" && !serverName.isEmpty())
                continue;
            heard.clear();
            const Result<Done> result = ask(path, options);
            const bool wasRefused = !result && result.error().kind == Error::Kind::Certificate;
            QVERIFY2(wasRefused != isValid, qPrintable(path + ": " + (result ? QString() : result.error().text())));
            QTRY_COMPARE_WITH_TIMEOUT(open, 0, patience);
            QVERIFY2(heard.isEmpty() != isValid, path.constData());
        }
    }

private:
    static Result<Done> ask(const QByteArray &path, Transport::Options options)
    {
        if (path == "bridged")
            options.headers = {{"Impersonate-Group", "a"}, {"Impersonate-Group", "b"}};
        if (path == "proxy") {
            options.route.hops = {
                {.server = {u"https"_s, Endpoint::of(options.server)}, .authorities = options.tls.authorities}};
        }
        return await(runOnIoThread<Done>(nullptr, [path, options](QObject *scope) {
            auto *job = new Job<Done>(scope);
            const auto transport = Transport::create(options);
            const HttpRequest request{"GET", "/", {{"Authorization", "Bearer SECRET"}}, {}};
            if (path != "WebSocket" && path != "SPDY") {
                transport->send(request, job)->thenOrFail(job, [job](const HttpResponse &) { job->finish(Done()); });
                return job;
            }
            const Duplex *duplex = path == "SPDY" ? transport->openSpdy(request, u"v4"_s, job)
                                                  : transport->openWebSocket(request, {u"v4"_s}, job);
            QObject::connect(duplex, &Duplex::closed, job, [job](const Error &error) { job->finish(error); });
            QObject::connect(duplex, &Duplex::refused, job, [job] { job->finish(Done()); });
            return job;
        }));
    }
};

const Suite<CertificateNameTest> certificateNameSuite;

} // namespace Podhatch

#include "certificatenametest.moc"
