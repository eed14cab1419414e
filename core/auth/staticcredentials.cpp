#include "core/auth/staticcredentials.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/threads/threads.h"

namespace Podhatch {

namespace {

constexpr int rereadFilesAfterSeconds = 50;

Result<QByteArray> tokenHeader(const Material &token, const QByteArray &lastGood)
{
    if (token.file.isEmpty())
        return bearer(token.data, token.origin);
    const Result<QByteArray> text = loadText(token);
    if (text && !text->trimmed().isEmpty())
        return bearer(text->trimmed(), token.origin);
    if (!lastGood.isEmpty())
        return lastGood;
    if (!token.data.isEmpty())
        return bearer(token.data, token.origin);
    return text ? Error(Error::Kind::Invalid, Tr::tr("%1 names an empty file, %2.").arg(token.origin, token.file))
                : text.error();
}

Result<Credentials> load(const UserConfig &user, const QByteArray &lastGood)
{
    Credentials credentials;
    QStringList parts;
    if (user.token.isSet()) {
        const Result<QByteArray> header = tokenHeader(user.token, lastGood);
        if (!header)
            return header.error();
        credentials.authorization = *header;
        parts.append(user.token.file.isEmpty() ? Tr::tr("a token") : Tr::tr("the token in %1").arg(user.token.file));
    } else if (!user.username.isEmpty()) {
        credentials.authorization = "Basic " + QString(user.username + u':' + user.password).toUtf8().toBase64();
        parts.append(Tr::tr("the password of \"%1\"").arg(printable(user.username)));
    }

    const Result<ClientCertificate> certificate = loadClientCertificate(user.certificate, user.key);
    if (!certificate)
        return certificate.error();
    credentials.certificate = *certificate;
    if (!certificate->isNull())
        parts.append(
            Tr::tr("the client certificate of \"%1\"").arg(printable(certificate->chain.first().subjectDisplayName())));

    credentials.description = parts.isEmpty() ? Tr::tr("no credentials") : parts.join(Tr::tr(" and "));
    if (!user.token.file.isEmpty() || !user.certificate.file.isEmpty() || !user.key.file.isEmpty())
        credentials.renewAt = QDateTime::currentDateTimeUtc().addSecs(rereadFilesAfterSeconds);
    return credentials;
}

} // namespace

Job<Credentials> *StaticCredentials::fetch(const RoutePolicy &, const std::optional<Credentials> &)
{
    auto *job = new Job<Credentials>(this);
    runOnWorker<Credentials>(job, [user = m_user, lastGood = m_lastAuthorization](Worker &) {
        return load(user, lastGood);
    })->thenOrFail(job, [this, job](const Credentials &credentials) {
        m_lastAuthorization = credentials.authorization;
        job->finish(credentials);
    });
    return job;
}

} // namespace Podhatch
