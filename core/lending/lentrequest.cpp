#include "core/lending/lentrequest.h"

#include "core/base/tr.h"

#include <QIODevice>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qint64 largestLentBody = qint64(1) << 40;

Error malformedRequest()
{
    return {Error::Kind::Invalid, Tr::tr("The request is not well-formed HTTP/1.1.")};
}

bool isImpersonation(const QByteArray &name)
{
    return name.toLower().startsWith("impersonate-");
}

// A gateway may serve other clusters beside this one's path, and may decode more than once.
bool mayClimb(const QByteArray &target)
{
    QByteArray path = target.split('?').first();
    for (int round = 0; round < 3; ++round)
        path = QByteArray::fromPercentEncoding(path);
    return std::ranges::any_of(path.replace('\\', '/').split('/'),
                               [](const QByteArray &part) { return part == ".." || part.startsWith("..;"); });
}

} // namespace

Result<LentRequest> LentRequest::from(const HttpHead &head, const QByteArray &prefix)
{
    const auto isControl = [](char byte) { return uchar(byte) < ' ' && byte != '\t'; };
    const QByteArrayList words = head.firstLine.split(' ');
    const bool hasControls =
        std::ranges::any_of(head.firstLine, isControl) || std::ranges::any_of(head.fields, [&](const auto &field) {
            return std::ranges::any_of(QByteArray(field.first + field.second), isControl);
        });
    if (words.size() != 3 || words[2] != "HTTP/1.1" || hasControls)
        return malformedRequest();
    if (!words[1].startsWith(prefix + '/') || mayClimb(words[1]))
        return Error(Error::Kind::Forbidden, Tr::tr("The lent route leads only to its own cluster."));

    LentRequest request;
    request.m_head = head;
    request.m_method = words[0];
    request.m_target = words[1].mid(prefix.size());
    const QByteArrayList lengths = head.values("Content-Length");
    const QByteArrayList codings = head.values("Transfer-Encoding");
    bool isNumber = true;
    request.m_left = lengths.isEmpty() ? 0 : lengths.first().toLongLong(&isNumber);
    request.m_chunks = codings.isEmpty() ? Chunks::None : Chunks::Size;
    if (lengths.size() + codings.size() > 1 || !isNumber || request.m_left < 0
        || codings.value(0, "chunked").toLower() != "chunked")
        return malformedRequest();
    return request;
}

LentRequest::Effect LentRequest::effect() const
{
    static const QRegularExpression ofPod(uR"(\A/api/v1/namespaces/[^/%]+/pods/[^/%]+/(\w+)\z)"_s);
    static const QRegularExpression aboutItself(
        uR"(\A/apis/auth(entic|oriz)ation\.k8s\.io/\w+/selfsubject(access|rules|)reviews\z)"_s);
    const QString path = QString::fromLatin1(m_target.split('?').first());
    const QString part = ofPod.match(path).captured(1);
    const bool reads = m_method == "GET" || m_method == "HEAD";
    if (part == "exec"_L1 || part == "attach"_L1)
        return Effect::Stream;
    if (part == "portforward"_L1 || (reads && part == "log"_L1)
        || (m_method == "POST" && aboutItself.match(path).hasMatch()))
        return Effect::None;
    if (reads)
        return isUpgrade() ? Effect::Stream : Effect::None;
    return Effect::Change;
}

bool LentRequest::isForAService() const
{
    static const QRegularExpression proxied(uR"(\A/api/v1/(namespaces/[^/?]+/)?\w+/[^/?]+/proxy(/|\?|\z))"_s);
    return QString::fromLatin1(m_target).contains(proxied);
}

Result<QByteArray> LentRequest::headFor(const Link &link) const
{
    const Transport::Options &options = link.transport->options();
    const Headers own = link.authorized({.headers = options.headers}).headers;
    const auto impersonates = [](const Headers &headers) {
        return std::ranges::any_of(headers, isImpersonation, &Headers::value_type::first);
    };
    if (impersonates(own) && impersonates(m_head.fields))
        return Error(Error::Kind::Forbidden,
                     Tr::tr("The lent context impersonates a user already, so it takes no other."));

    QSet<QByteArray> replaced{"host", "authorization", "proxy-authorization", "proxy-connection"};
    QByteArray head = m_method + ' ' + options.server.path(QUrl::FullyEncoded).toLatin1() + m_target
                    + " HTTP/1.1\r\nHost: "
                    + options.server.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded).toLatin1() + "\r\n";
    for (const auto &[name, value] : own) {
        head += name + ": " + value + "\r\n";
        replaced.insert(name.toLower());
    }
    for (const auto &[name, value] : m_head.fields) {
        if (!replaced.contains(name.toLower()))
            head += name + ": " + value + "\r\n";
    }
    return QByteArray(head + "\r\n");
}

Result<QByteArray> LentRequest::takeBody(QIODevice &from)
{
    constexpr qint64 longestLine = 4096;
    QByteArray taken;
    while (!isWhole() && from.bytesAvailable() > 0) {
        if (m_left > 0) {
            const QByteArray piece = from.read(std::min(m_left, from.bytesAvailable()));
            m_left -= piece.size();
            taken += piece;
            continue;
        }
        if (!from.canReadLine())
            return from.bytesAvailable() > longestLine ? Result<QByteArray>(malformedRequest()) : taken;
        const QByteArray line = from.readLine();
        taken += line;
        bool isNumber = true;
        const qint64 size = m_chunks == Chunks::Size ? line.split(';').first().trimmed().toLongLong(&isNumber, 16) : 0;
        if (!line.endsWith("\r\n") || !isNumber || size < 0 || size > largestLentBody)
            return malformedRequest();
        if (size > 0)
            m_left = size + 2; // With the end of its line.
        else
            m_chunks = line == "\r\n" ? Chunks::None : Chunks::Trailer;
    }
    return taken;
}

QByteArray LentRequest::refusal(const Error &error)
{
    int code = 503;
    QString reason = u"ServiceUnavailable"_s;
    if (error.kind == Error::Kind::Forbidden || error.kind == Error::Kind::ReadOnly
        || error.kind == Error::Kind::Rejected) {
        code = 403;
        reason = u"Forbidden"_s;
    }
    const QByteArray body = QJsonDocument(QJsonObject{{u"kind"_s, u"Status"_s},
                                                      {u"apiVersion"_s, u"v1"_s},
                                                      {u"status"_s, u"Failure"_s},
                                                      {u"message"_s, QString("Podhatch: "_L1 + error.text())},
                                                      {u"reason"_s, reason},
                                                      {u"code"_s, code}})
                                .toJson(QJsonDocument::Compact);
    return "HTTP/1.1 " + QByteArray::number(code) + ' ' + reason.toLatin1()
         + "\r\nContent-Type: application/json\r\nContent-Length: " + QByteArray::number(body.size())
         + "\r\nConnection: close\r\n\r\n" + body;
}

} // namespace Podhatch
