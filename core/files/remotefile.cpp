#include "core/files/remotefile.h"

#include "core/cluster/guard.h"
#include "core/files/filepath.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

RemoteFile::RemoteFile(const FileSystemPtr &system, QByteArray path, qint64 limit, QObject *parent)
    : QObject(parent)
    , m_browser(system)
    , m_path(std::move(path))
    , m_limit(limit)
{
}

QString RemoteFile::name() const
{
    return FilePath::display(FilePath::name(m_path));
}

QString RemoteFile::title() const
{
    return u"%1: %2"_s.arg(system()->title(), FilePath::display(m_path));
}

void RemoteFile::load()
{
    if (std::exchange(m_isBusy, true))
        return;
    m_browser.load(m_path, m_limit, this)->then([this](const Result<Document> &document) {
        m_isBusy = false;
        if (!document) {
            emit loadFailed(document.error());
            return;
        }
        m_document = *document;
        emit loaded();
    });
}

void RemoteFile::save(const Permit &permit, const QByteArray &content)
{
    if (std::exchange(m_isBusy, true))
        return;
    const auto work = [system = system(), document = m_document, content, consent = m_consent](FileSession &session) {
        return saveDocument(*system, session, document, content, consent);
    };
    m_browser.change(permit, Risk::Loss, work, this)->then([this, content](const Result<Done> &done) {
        m_isBusy = false;
        // Agreeing to lose one change says nothing about the next.
        if (done || done.error().kind != Error::Kind::Busy)
            m_consent.despiteChanges = false;
        if (!done) {
            emit saveFailed(done.error());
            return;
        }
        m_document.content = content;
        emit saved();
    });
}

QString RemoteFile::remedyFor(const Error &error)
{
    if (error.kind == Error::Kind::Changed)
        return tr("Overwrite it");
    return error.kind == Error::Kind::Busy ? tr("Write in place") : QString();
}

void RemoteFile::agreeTo(const Error &error)
{
    m_consent.despiteChanges |= error.kind == Error::Kind::Changed;
    m_consent.inPlace |= error.kind == Error::Kind::Busy;
}

} // namespace Podhatch
