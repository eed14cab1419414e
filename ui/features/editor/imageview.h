#pragma once

#include "core/base/job.h"

#include <QImage>
#include <QWidget>

namespace Podhatch {

// A picture, shrunk to fit if need be.
class ImageView : public QWidget
{
    Q_OBJECT

public:
    // Only plain raster formats, since the bytes come from a container.
    static QByteArrayList formats();
    static Job<QImage> *decode(const QByteArray &bytes, QObject *owner);

    explicit ImageView(QWidget *parent = nullptr);
    void setImage(const QImage &image);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QImage m_image;
    QImage m_fitted;
};

} // namespace Podhatch
