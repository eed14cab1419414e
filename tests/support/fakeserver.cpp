#include "tests/support/fakeserver.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

FakeServer::FakeServer(Handler handler)
{
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this, handler = std::move(handler)] {
        while (QTcpSocket *client = nextPendingConnection()) {
            connect(client, &QTcpSocket::readyRead, this, [this, client, handler] {
                if (const std::optional<HttpHead> request = HttpHead::take(*client)) {
                    requests.append(*request);
                    handler(*request, *client);
                }
            });
        }
    });
}

QString FakeServer::url() const
{
    return u"http://127.0.0.1:%1"_s.arg(serverPort());
}

void FakeServer::reply(QTcpSocket &client, const QByteArray &statusAndHeaders, const QByteArray &body)
{
    client.write("HTTP/1.1 " + statusAndHeaders + "\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n"
                 + body);
}

} // namespace Podhatch
