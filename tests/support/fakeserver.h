#pragma once

#include "core/hops/httphead.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <functional>

namespace Podhatch {

// An HTTP server or proxy on loopback, for the faults that the lab cannot produce.
class FakeServer : public QTcpServer
{
public:
    using Handler = std::function<void(const HttpHead &request, QTcpSocket &client)>;

    explicit FakeServer(Handler handler);

    QString url() const;
    static void reply(QTcpSocket &client, const QByteArray &statusAndHeaders, const QByteArray &body = {});

    QList<HttpHead> requests;
};

} // namespace Podhatch
